import { isWithin } from "../../system/files.ts";
import { type GuardContext, zoneOf } from "../context.ts";
import { matchesOf, physical, physicalEntry, segments } from "../disk.ts";
import { DEEP, display, isGlob, isUnknown, matchesName } from "../symbols.ts";
import type { Violation } from "./violation.ts";

/** Entries of .git that hold no history: hooks, and leftovers that git itself tells people to remove. */
const NO_HISTORY = /(\.lock|\/rebase-(merge|apply)|\/\.git\/hooks\/[^/]+)$/;

export function checkDeletion(target: string, context: GuardContext): Violation | undefined {
  if (isUnknown(target)) {
    const remedy = "Find the path first, then spell it out in the command.";
    return { rule: "delete", what: "recursively deletes a path that cannot be known before it runs", remedy };
  }
  // `*/` and `*/dist` follow any link that the star matches.
  const viaGlob = isGlob(target.slice(0, target.lastIndexOf("/"))) && !target.includes(DEEP);
  const matches = viaGlob ? matchesOf(target).map((match) => (target.endsWith("/") ? `${match}/` : match)) : [];
  for (const path of [target, ...matches].map(physicalEntry)) {
    const loss = lossAt(path, context);
    if (loss) return { rule: "delete", what: `recursively deletes ${display(path)}, ${loss}` };
  }
  return undefined;
}

function lossAt(path: string, context: GuardContext): string | undefined {
  const { home } = context;
  const { project, checkout, temporary, hekate } = context.bounds();
  const own = context.agent ? "your worktree" : "the project";
  const pattern = segments(path);
  if (pattern.every(isEverything)) return "which is the whole file system";
  if (covers(pattern, home)) return "which takes the home folder with it";
  if (project && covers(pattern, project)) return `which is all of ${own}`;
  if (checkout && covers(pattern, checkout)) return "which is all of the user's checkout";

  const zone = zoneOf(path, context);
  if (zone === "project" && project) {
    const inside = pattern.slice(segments(project).length);
    const inGit = matchesName(inside.find((name) => name !== DEEP) ?? "", ".git");
    if (inGit && !NO_HISTORY.test(path)) return `which is the history of ${own}`;
  } else if (zone !== "temporary") return `which is outside ${own} and the temporary folders`;
  if (temporary.includes(path)) return "which is the temporary folder itself";

  // A search or a glob that starts in a temporary folder may still reach a protected folder inside it.
  if (hekate.some((folder) => covers(pattern, folder))) return "which takes Hekate's own files with it";
  const guarded = zone === "temporary" ? [home, project, checkout] : [];
  const reached = guarded.find(
    (folder) => folder && !isWithin(physical(path), folder) && matchesInside(pattern, folder),
  );
  return reached && `which reaches into ${reached}`;
}

const isEverything = (name: string) =>
  name === DEEP || (isGlob(name) && /^((\?|\[.*-.*\])?\*+|\*\.\*)$/.test(display(name)));

/** Whether the pattern matches the folder, one above it, or all that is in it. */
function covers(pattern: string[], folder: string): boolean {
  const names = segments(folder);
  const whole = pattern.slice(0, pattern.findLastIndex((name) => !isEverything(name)) + 1);
  return whole.length <= names.length && whole.every((name, index) => matchesName(name, names[index] ?? ""));
}

/** Whether the pattern can match something in the folder. */
function matchesInside(pattern: string[], folder: string): boolean {
  const deep = pattern.indexOf(DEEP);
  const names = segments(folder).slice(0, deep < 0 ? undefined : deep);
  return names.every((name, index) => matchesName(pattern[index] ?? "", name));
}
