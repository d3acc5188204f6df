// The diffs of a task, an attempt and an epic, as the page shows them.

import type { Config } from "../config/config.ts";
import { diffText, hasObjects } from "../git/repository.ts";
import { attemptRangeOf, diffRangeOf } from "../reporting/diff-range.ts";
import type { Db } from "../store/database.ts";
import { MASK, redact } from "../system/redact.ts";
import { clip, printable } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { getEpic } from "../tasks/epics.ts";
import { grantOf } from "../tasks/grants.ts";
import { isCleaned, resultOf } from "../tasks/result-commit.ts";
import type { Task } from "../tasks/tasks.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { historiesOf } from "./authors.ts";
import { type FilePatch, type Line, readPatch } from "./patch.ts";

/** In an epic's diff, `task` is the key of the task that a line is from. */
export type DiffLine = Line & { task?: string | undefined };
export type FileDiff = { path: string; added: number; removed: number; lines: DiffLine[]; cut: boolean };
/** `gone` says why git can no longer show it. */
export type Diff = { files: FileDiff[]; omitted: number; gone?: string };

/** A lock file or a minified bundle must not crowd out the files after it. */
const MOST = { files: 2000, linesOfAFile: 25_000, lines: 100_000, columns: 1000 };

const FLAGS = ["--find-renames", "--submodule=short"];
const NOTHING: Diff = { files: [], omitted: 0 };
const PRUNED: Diff = { ...NOTHING, gone: "Git no longer has this work: the epic's refs were removed." };

function notFetched(db: Db, { id, owner }: Epic): Diff | undefined {
  const missing = grantOf(db, id)?.missingCode;
  return missing ? { ...NOTHING, gone: `The work could not be fetched from ${owner}: ${missing}.` } : undefined;
}

/** The first attempt is 1. Without one, what landed or else the latest work. */
export async function taskDiff(context: { db: Db; config: Config }, task: Task, attempt?: number): Promise<Diff> {
  const epic = getEpic(context.db, task.epicId);
  const unfetched = notFetched(context.db, epic);
  if (unfetched) return unfetched;
  const [from, to] = await (attempt ? attemptRangeOf(context, epic, task, attempt) : diffRangeOf(context, epic, task));
  if (from === to) return NOTHING;
  if (!(await hasObjects(epic.repo, from, to))) return PRUNED;
  return forPage(readPatch(await diffText(epic.repo, from, to, FLAGS)));
}

export async function epicDiff(db: Db, epic: Epic): Promise<Diff> {
  const { repo, base } = epic;
  const tasks = tasksOf(db, epic.id);
  const unfetched = notFetched(db, epic);
  if (unfetched) return unfetched;
  if (await isCleaned(epic)) return { ...NOTHING, gone: "The epic has been cleaned. git log has what was merged." };
  const result = await resultOf(epic);
  const [patch, histories] = await Promise.all([diffText(repo, base, result, FLAGS), historiesOf(repo, base, result)]);
  // A merge brings in other people's lines, which no agent wrote.
  const keys = new Map(tasks.filter(({ mergeParent }) => !mergeParent).map(({ landedAs, key }) => [landedAs, key]));
  const attributed = readPatch(patch).map((file) => {
    const history = histories.get(file.path) ?? histories.get(file.oldPath);
    return { ...file, lines: file.lines.map((line) => ({ ...line, task: keys.get(history?.commitOf(line) ?? "") })) };
  });
  return forPage(attributed);
}

/** The counts are of the whole file, even when its lines are cut. */
export function forPage(patches: FilePatch[], most = MOST): Diff {
  let room = most.lines;
  const files = patches.slice(0, most.files).map(({ path, lines }) => {
    const shown = masked(lines.slice(0, Math.min(room, most.linesOfAFile)), most.columns);
    room -= shown.length;
    const countOf = (kind: Line["kind"]) => lines.filter((line) => line.kind === kind).length;
    const cut = shown.length < lines.length;
    return { path: printable(path), added: countOf("added"), removed: countOf("removed"), lines: shown, cut };
  });
  return { files, omitted: patches.length - files.length };
}

/** Line by line, so that no mask can hide the code after it. The body of a private key is known by its heading. */
function masked(lines: Line[], columns: number): Line[] {
  const hasKey = lines.some(({ text }) => text.includes("PRIVATE KEY-----"));
  return lines.map((line) => {
    const text = hasKey ? line.text.replace(/[A-Za-z0-9+/]{40,}=*/g, MASK) : line.text;
    return { ...line, text: clip(redact(printable(text)), columns) };
  });
}
