// Matches paths and commands against the patterns in the user's config.
import { basename } from "node:path";
import { withHome } from "../config/paths.ts";
import type { GuardContext } from "./context.ts";
import { physical } from "./disk.ts";
import { asGlob, display, globSource, isGlob, isUnknown } from "./symbols.ts";

/** A pattern with no slash is a file name. Any other covers what it matches and all below that. */
export function matchesPath(patterns: string[], path: string, context: GuardContext): boolean {
  return patterns.some((pattern) => {
    if (!pattern.includes("/")) return new Bun.Glob(pattern).match(display(basename(path)));
    const glob = physical(withHome(pattern, context.home)).replace(/(?<=.)\/$/, "");
    return [glob, `${glob}/**`].some((shape) => new Bun.Glob(shape).match(display(path)));
  });
}

/** One expression for each word, normalised as commands are: no folder on the program, and no quotes. */
function wordsOf(pattern: string, context: GuardContext): RegExp[] {
  return pattern
    .trim()
    .split(/\s+/)
    .map((word) => withHome(word.replace(/^(["'])(.*)\1$/, "$2"), context.variables.HOME))
    .map((word, index) => new RegExp(`^${globSource(asGlob(index === 0 ? programIn(word) : word), ".")}$`, "s"));
}

/** `./scripts/*` keeps its folder and so matches nothing. Reduced to `*`, it would match every program. */
function programIn(word: string): string {
  return isGlob(asGlob(basename(word))) ? word : basename(word);
}

/** A command is denied if it has the pattern's program and its other words in order, with any words between. */
export function isDeniedBy(pattern: string, argv: string[], context: GuardContext): boolean {
  // A fast path: nearly every command runs another program, so the pattern need not be compiled.
  if (!pattern.includes(argv[0] ?? "") && !/[*?[]/.test(pattern)) return false;
  const [program, ...words] = wordsOf(pattern, context);
  if (!program?.test(argv[0] ?? "")) return false;
  return argv.slice(1).reduce((found, arg) => found + (words[found]?.test(display(arg)) ? 1 : 0), 0) === words.length;
}

/** A command is allowed only if it matches word for word. A final, separate `*` matches any further words. */
export function isAllowedBy(pattern: string, argv: string[], context: GuardContext): boolean {
  const open = /\s\*\s*$/.test(pattern);
  const words = wordsOf(pattern, context).slice(0, open ? -1 : undefined);
  // A wildcard matches neither an unknown value nor a `..` that leaves the folder which the pattern names.
  const fits = (word: RegExp, arg = "") =>
    word.test(display(arg)) && !isUnknown(arg) && (!arg.includes("/..") || pattern.includes(arg));
  return (
    (open ? argv.length >= words.length : argv.length === words.length) &&
    words.every((word, index) => fits(word, argv[index]))
  );
}
