import type { Home } from "../../actions/context.ts";
import { awaitInEpic } from "../../actions/wait.ts";
import { epicView } from "../../reporting/status.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import { followEpic } from "../../scheduler/wait.ts";
import { EXIT, type ExitCode } from "../../system/errors.ts";
import { type Epic, getEpic, hasEnded } from "../../tasks/epics.ts";
import { getTask, type Task, UNSETTLED } from "../../tasks/tasks.ts";
import { narrate, report } from "../output.ts";

type Flags = { json: boolean | undefined; detach: boolean | undefined };

/** Ends a command that queued ready-made changes. `before` is the epic as it was: one that had ended is seen to its end. */
export async function reportLanded(
  home: Home,
  before: Epic,
  queued: Task[],
  { json, detach }: Flags,
): Promise<ExitCode> {
  const { db, config } = home;
  const now = () => queued.map(({ id }) => getTask(db, id));
  const told = new Set<string>();
  const settled = () => {
    for (const line of now().flatMap(({ key, reason, endedAt }) => (reason && !endedAt ? `${key}: ${reason}` : []))) {
      if (!told.has(line)) narrate.log(line);
      told.add(line);
    }
    return now().every(({ state }) => !UNSETTLED.includes(state) || state === "asking" || state === "held");
  };
  if (detach) await reconcile(db, config);
  else if (hasEnded(before)) await followEpic(db, config, before.id, settled);
  else await awaitInEpic(home, before.id, settled);

  const [epic, tasks] = [getEpic(db, before.id), now()];
  const lines = tasks.map(({ id, title, reason }) => `${title} (${id}): ${reason || "waiting to land"}`);
  const unfinished = tasks.filter(({ state }) => state !== "landed");
  const stands = `${epic.id} is ${epic.status}${epic.reason && `: ${epic.reason}`}.`;
  report(json, epicView(db, epic), [...lines, stands].join("\n"));
  if (detach) return EXIT.done;
  if (unfinished.some(({ endedAt }) => endedAt) || (before.status === "complete" && epic.status === "failed"))
    return EXIT.failed;
  return unfinished.length > 0 ? EXIT.needsPerson : EXIT.done;
}
