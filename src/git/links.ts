// A symbolic link that leaves the tree works on one machine only, and lets a check write wherever it points.

import { git } from "./git.ts";
import type { Entry, ScratchIndex } from "./scratch-index.ts";
import { MODE } from "./scratch-index.ts";

export type Link = Entry & { target: string };

/** As many as Linux follows. More mean a loop, which leads nowhere. */
const MOST_LINKS_FOLLOWED = 40;

/** The links among these entries that lead out of their tree or into its `.git`, alone or through other links. */
export async function linksLeaving({ worktree, location }: ScratchIndex, entries: Entry[]): Promise<Link[]> {
  const found = entries.filter(({ mode }) => mode === MODE.link);
  if (found.length === 0) return [];
  const stdin = found.map(({ id }) => `${id}\n`).join("");
  // Each target comes after a line with its size.
  const output = await git(worktree, ["cat-file", "--batch=%(objectsize)"], {
    env: location,
    stdin,
    encoding: "latin1",
  });
  let at = 0;
  const links = found.map((entry) => {
    const start = output.indexOf("\n", at) + 1;
    const end = start + Number(output.slice(at, start));
    at = end + 1;
    return { ...entry, target: output.slice(start, end) };
  });
  const targets = new Map(links.map(({ path, target }) => [path, target]));
  return links.filter(({ path }) => leaves(path, targets));
}

function leaves(path: string, targets: Map<string, string>): boolean {
  const resolved: string[] = [];
  const rest = path.split("/");
  let followed = 0;
  for (let part = rest.shift(); part !== undefined && followed <= MOST_LINKS_FOLLOWED; part = rest.shift()) {
    if (part === "" || part === ".") continue;
    if (part.toLowerCase() === ".git") return true;
    if (part === "..") {
      if (resolved.pop() === undefined) return true;
      continue;
    }
    const target = targets.get([...resolved, part].join("/"));
    if (target === undefined) resolved.push(part);
    else if (target.startsWith("/")) return true;
    else {
      rest.unshift(...target.split("/"));
      followed++;
    }
  }
  return false;
}
