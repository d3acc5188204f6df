// While an epic is open in this repository, the user's Claude is told its state whenever that has changed.

import { paths } from "../../config/paths.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { digest } from "../../system/ids.ts";
import { count, oneLine } from "../../system/text.ts";
import type { EpicProgress } from "../../tasks/progress.ts";
import { progressOfEpics } from "../../tasks/progress.ts";
import { isInRepository } from "../../tasks/session-notices.ts";
import type { Step } from "../call.ts";

function describe({ id, title, status, stuck, tasks, done, waiting }: EpicProgress): string {
  const progress = tasks > 0 ? `, ${done} of ${count(tasks, "task")} done` : "";
  const needs = stuck || waiting > 0 ? ", and needs the user" : "";
  return `${id} ("${oneLine(title, 60)}") is ${status}${progress}${needs}`;
}

export const tellState: Step = ({ payload: { session_id, cwd }, inside, read }) => {
  const db = inside ? undefined : read();
  const open = (db ? progressOfEpics(db) : []).filter(
    (epic) => epic.status !== "complete" && epic.status !== "failed" && isInRepository(cwd, epic),
  );
  if (open.length === 0) return undefined;
  const line = `Hekate, in the background: epic ${open.map(describe).join("; ")}. \`hekate status\` has more.`;
  const lastTold = paths.cache(`told/${digest(session_id)}`);
  if (readIfPresent(lastTold) === line) return undefined;
  writeAtomically(lastTold, line);
  return { context: line };
};
