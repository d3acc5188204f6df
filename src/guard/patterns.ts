// The patterns of the user's config.
import { basename } from "node:path";
import { withHome } from "../config/paths.ts";
import type { GuardContext } from "./context.ts";
import { physical } from "./disk.ts";
import { asGlob, globSource, isGlob, isUnknown, spell } from "./symbols.ts";

/** A pattern with no slash is a file name. Any other covers what it matches and all below that. */
export function matchesPath(patterns: string[], path: string, scene: GuardContext): boolean {
  return patterns.some((pattern) => {
    if (!pattern.includes("/")) return new Bun.Glob(pattern).match(spell(basename(path)));
    const glob = physical(withHome(pattern, scene.home)).replace(/(?<=.)\/$/, "");
    return [glob, `${glob}/**`].some((shape) => new Bun.Glob(shape).match(spell(path)));
  });
}

/** The guard knows a program by its name alone, and a word without the quotes around it. */
function wordsOf(pattern: string, scene: GuardContext): RegExp[] {
  return pattern
    .trim()
    .split(/\s+/)
    .map((word) => withHome(word.replace(/^(["'])(.*)\1$/, "$2"), scene.variables.HOME))
    .map((word, index) => new RegExp(`^${globSource(asGlob(index === 0 ? programIn(word) : word), ".")}$`, "s"));
}

/** `./scripts/*` keeps its folder, and so matches nothing: without that, it would match every program. */
function programIn(word: string): string {
  return isGlob(asGlob(basename(word))) ? word : basename(word);
}

/** To be denied, a command needs the pattern's program, and its other words in order, whatever stands between. */
export function isDeniedBy(pattern: string, argv: string[], scene: GuardContext): boolean {
  // Nearly every command is of another program, which shows without compiling the pattern.
  if (!pattern.includes(argv[0] ?? "") && !/[*?[]/.test(pattern)) return false;
  const [program, ...words] = wordsOf(pattern, scene);
  if (!program?.test(argv[0] ?? "")) return false;
  return argv.slice(1).reduce((found, arg) => found + (words[found]?.test(spell(arg)) ? 1 : 0), 0) === words.length;
}

/** To be allowed, it must match word for word. A last `*` of its own stands for any further words. */
export function isAllowedBy(pattern: string, argv: string[], scene: GuardContext): boolean {
  const open = /\s\*\s*$/.test(pattern);
  const words = wordsOf(pattern, scene).slice(0, open ? -1 : undefined);
  // A wildcard covers neither what is unknown nor a way back out of the folder that the pattern names.
  const fits = (word: RegExp, arg = "") =>
    word.test(spell(arg)) && !isUnknown(arg) && (!arg.includes("/..") || pattern.includes(arg));
  return (
    (open ? argv.length >= words.length : argv.length === words.length) &&
    words.every((word, index) => fits(word, argv[index]))
  );
}
