// The repository's instructions for agents, which a reviewer holds the change to.

import { fileAt, filesAt } from "../git/repository.ts";
import { fencedText } from "../system/code-fence.ts";
import { foldersOf } from "../system/files.ts";
import { clip, paragraphs } from "../system/text.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];
const MOST_CHARACTERS = 12_000;

/** Those at the top and above each changed file, as they were before the change, so that it cannot rewrite them. */
export async function instructionsFor(repo: string, base: string, files: { path: string }[]): Promise<string> {
  const folders = new Set(["", ...files.flatMap(({ path }) => foldersOf(path))]);
  const wanted = new Set([...folders].flatMap((folder) => NAMES.map((name) => folder + name)));
  const found = (await filesAt(repo, base)).filter((path) => wanted.has(path));
  const texts = new Map<string, string>();
  for (const path of found.sort((a, b) => a.length - b.length)) {
    const text = (await fileAt(repo, base, path))?.trim() ?? "";
    // One of these files is often a copy of another, a link to it or an import of it.
    if (!/^@?[\w./-]*$/.test(text)) texts.getOrInsert(text, path);
  }
  const share = Math.floor(MOST_CHARACTERS / texts.size);
  return paragraphs(...[...texts].map(([text, path]) => `${path}:\n${fencedText(clip(text, share), "markdown")}`));
}
