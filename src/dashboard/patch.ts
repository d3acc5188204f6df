// git's patch as files of numbered lines.

/** A removed line has its number in the old file, and any other its number in the new one. */
export type Line = { kind: "added" | "removed" | "same" | "note"; number?: number; text: string };
export type FilePatch = { path: string; oldPath: string; lines: Line[] };

export function readPatch(patch: string): FilePatch[] {
  // Every line of content has a sign or a space before it, so none can be mistaken for a heading.
  const sections = `\n${patch}`.split("\ndiff --git ").slice(1);
  return sections.map((section) => readFile(section.replace(/\n+$/, "").split("\n")));
}

function readFile([names = "", ...rest]: string[]): FilePatch {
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

  const field = (name: string) => head.find((line) => line.startsWith(name))?.slice(name.length);
  // Unless it was renamed, the heading is the same name twice, as "a/NAME b/NAME"; and a name may hold " b/" itself.
  const path = field("rename to ") ?? names.slice((names.length + 1) / 2).replace(/^("?)b\//, "$1");
  return { path, oldPath: field("rename from ") ?? path, lines };
}
