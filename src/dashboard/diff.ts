import { diffText } from "../git/repository.ts";
import { diffRangeOf } from "../reporting/diff-range.ts";
import type { Db } from "../store/database.ts";
import { maskKnown } from "../system/redact.ts";
import { clip, printable } from "../system/text.ts";
import { getEpic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";

type Line = { kind: "added" | "removed" | "same" | "note"; number?: number; text: string };
export type FileDiff = { path: string; added: number; removed: number; lines: Line[]; cut: boolean };
export type TaskDiff = { files: FileDiff[]; omitted: number };

/** A lock file or a minified bundle must not freeze the page, nor crowd out the files after it. */
const MOST = { files: 300, linesOfAFile: 1500, lines: 15_000, columns: 1000 };

export async function taskDiff(db: Db, task: Task): Promise<TaskDiff> {
  const epic = getEpic(db, task.epicId);
  const [from, to] = await diffRangeOf(epic, task);
  if (from === to) return readPatch("");
  return readPatch(maskKnown(await diffText(epic.repo, from, to, ["--find-renames", "--submodule=short"])));
}

/** git's patch as files of numbered lines. The counts are of the whole file, even when its lines are cut. */
export function readPatch(patch: string): TaskDiff {
  // Every line of content has a sign or a space before it, so none can be mistaken for a heading.
  const sections = `\n${patch}`.split("\ndiff --git ").slice(1);
  let room = MOST.lines;
  const files = sections.slice(0, MOST.files).map((section) => {
    const file = readFile(section.split("\n"), Math.min(room, MOST.linesOfAFile));
    room -= file.lines.length;
    return file;
  });
  return { files, omitted: sections.length - files.length };
}

function readFile([names = "", ...rest]: string[], room: number): FileDiff {
  const start = rest.findIndex((line) => line.startsWith("@@"));
  const head = start < 0 ? rest : rest.slice(0, start);
  const notes = head.filter((line) => !/^(index |--- |\+\+\+ |similarity |rename to )/.test(line));
  const lines = notes.map((text): Line => ({ kind: "note", text }));

  let before = 0;
  let after = 0;
  for (const line of rest.slice(head.length)) {
    const sign = line[0];
    const text = line.slice(1);
    if (sign === "+") lines.push({ kind: "added", number: after++, text });
    else if (sign === "-") lines.push({ kind: "removed", number: before++, text });
    else if (sign === "@" || sign === "\\") lines.push({ kind: "note", text: line });
    else {
      lines.push({ kind: "same", number: after++, text });
      before++;
    }
    const hunk = sign === "@" && /-(\d+).*?\+(\d+)/.exec(line);
    if (!hunk) continue;
    before = Number(hunk[1]);
    after = Number(hunk[2]);
  }

  // Unless it was renamed, the heading is the same name twice, as "a/NAME b/NAME"; and a name may hold " b/" itself.
  const renamed = head.find((line) => line.startsWith("rename to "))?.slice("rename to ".length);
  const path = renamed ?? names.slice((names.length + 1) / 2).replace(/^("?)b\//, "$1");
  const countOf = (kind: Line["kind"]) => lines.filter((line) => line.kind === kind).length;
  return {
    path: printable(path),
    added: countOf("added"),
    removed: countOf("removed"),
    lines: lines.slice(0, room).map((line) => ({ ...line, text: clip(printable(line.text), MOST.columns) })),
    cut: lines.length > room,
  };
}
