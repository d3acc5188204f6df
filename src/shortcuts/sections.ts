import { type Document, idOf } from "./entity.ts";

type Section = { id: string; title: string; depth: number; line: number; text: string };

/** A body's headings, each with all that stands under it, and the text before the first. */
export function sectionsOf({ body, bodyLine }: Document): { lead: string; sections: Section[] } {
  const lines = body.split("\n");
  const headings: { at: number; depth: number; title: string }[] = [];
  let fence: string | undefined;
  for (const [at, line] of lines.entries()) {
    const [, mark, info = ""] = /^\s*(`{3,}(?!.*`)|~{3,})(.*)/.exec(line) ?? [];
    if (!fence) fence = mark;
    else if (mark?.startsWith(fence) && info.trim() === "") fence = undefined;
    const [, hashes, title] = /^(#{1,6})[ \t]+(\S.*)/.exec(line) ?? [];
    if (!fence && hashes && title) headings.push({ at, depth: hashes.length, title: title.trimEnd() });
  }

  const uses = new Map<string, number>();
  const sections = headings.map(({ at, depth, title }, index) => {
    let next = index + 1;
    while ((headings[next]?.depth ?? 0) > depth) next++;
    const end = headings[next]?.at;
    const id = sectionId(title) || "section";
    const nth = (uses.get(id) ?? 0) + 1;
    uses.set(id, nth);
    const text = lines.slice(at, end).join("\n").trim();
    return { id: nth > 1 ? `${id}-${nth}` : id, title, depth, line: bodyLine + at, text };
  });
  // A lone title heads the whole page, so what stands right under it introduces the page too.
  const titled = headings[0]?.depth === 1 && headings.filter(({ depth }) => depth === 1).length === 1;
  const leadEnd = headings[titled && headings.length > 1 ? 1 : 0]?.at;
  return { lead: lines.slice(0, leadEnd).join("\n").trim(), sections };
}

export function sectionId(title: string): string {
  return idOf(title.replace(/[.:]/g, " "));
}

export function outlineOf(sections: Section[]): string {
  const top = sections.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  return sections
    .map(({ id, title, depth, line }) => `${"  ".repeat(depth - top)}- ${title} (#${id}, line ${line})`)
    .join("\n");
}
