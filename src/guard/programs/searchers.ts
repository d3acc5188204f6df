// Programs that look for a pattern. The pattern is data, whatever it says.
import { basename } from "node:path";
import type { Query } from "../effects.ts";
import { asGlob, DEEP, FOUND, isGlob, SOME, STAR, UNKNOWN } from "../symbols.ts";
import type { Program, Programs } from "./invocation.ts";
import { isAmong, type Options, readOptions } from "./options.ts";
import { asLines } from "./printers.ts";
import { namesOwn } from "./processes.ts";
import { someLinesOf } from "./readers.ts";

const GREP_VALUES = "-e -f -m -A -B -C --regexp --file --max-count --context --include --exclude --exclude-dir";
const RIPGREP_VALUES = `${GREP_VALUES} -g -t -T -r -j -M --glob --iglob --type --type-not --replace --max-depth --sort`;

const grep: Program = (call) => {
  const isGrep = call.name.endsWith("grep");
  const options = readOptions(call.args, isGrep ? GREP_VALUES : RIPGREP_VALUES);
  const files = [...options.operands];
  const patterns = options.has("-e -f --regexp --file --files") ? options.values("-e --regexp") : files.splice(0, 1);
  if (options.has("-f --file")) patterns.push(UNKNOWN);
  const recursive = !isGrep || options.has("-r -R --recursive");
  const roots = files.length === 0 && recursive ? ["."] : files;

  if (options.has(`-l --files-with-matches --files-without-match --files${isGrep ? " -L" : ""}`)) {
    return asLines(roots.map((root) => (recursive ? `${root}/${DEEP}/${SOME}` : someLinesOf(root))));
  }
  if (options.has("-q --quiet --silent -c --count")) return `${SOME}\n`;

  const globs = options.values("--include -g --glob --iglob");
  const included = globs.filter((glob) => !glob.startsWith("!")).map((glob) => asGlob(basename(glob)));
  const searches = (path: string) =>
    call.does({ kind: "search", path: call.locate(path), query: queryOf(call.name, options, patterns) });
  for (const file of files) {
    if (isGlob(file)) searches(file);
    else call.reads([file]);
  }
  // By default, ripgrep skips hidden and ignored files.
  const seesAll = isGrep || options.has("--no-ignore -u --unrestricted");
  const names = included.length === 0 && seesAll ? [STAR] : included;
  for (const root of recursive ? roots : []) for (const name of names) searches(`${root}/${DEEP}/${name}`);
  const keepsOwn = !options.has("-v --invert-match") && patterns.every((pattern) => namesOwn(call, pattern));
  if (keepsOwn && call.stdin.includes(FOUND)) return `${SOME}\n`;
  if (files.length > 0 || options.has("-o --only-matching")) return UNKNOWN;
  return options.has("-v --invert-match") ? call.stdin : someLinesOf(call.stdin);
};

function queryOf(program: string, { has, values }: Options, patterns: string[]): Query {
  const isBasic = isAmong(program, "grep zgrep") && !has("-E --extended-regexp");
  const dialect = has("-P --perl-regexp --pcre2") ? "perl" : isBasic ? "basic" : "extended";
  const negated = values("-g --glob --iglob").flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
  return {
    patterns,
    syntax: program === "fgrep" || has("-F --fixed-strings") ? "fixed" : dialect,
    anyCase: program === "ag" || has("-i -S --ignore-case --smart-case"),
    wholeWords: has("-w --word-regexp"),
    inverted: has("-v --invert-match"),
    excluded: [...values("--exclude"), ...negated],
  };
}

const fd: Program = (call) => {
  const cut = call.args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  const ownArgs = call.args.slice(0, cut < 0 ? undefined : cut);
  const options = readOptions(ownArgs, "-e -t -d -E --extension --type --max-depth --exclude");
  const [pattern = ".", ...roots] = options.operands;
  const name = pattern.replace(/[\\^$]/g, "");
  const selected = /^\.?\*?$/.test(name) ? (options.has("-e --extension") ? SOME : STAR) : asGlob(name);
  const paths = (roots.length > 0 ? roots : ["."]).map((root) => `${root}/${DEEP}/${selected}`);
  if (cut < 0) return asLines(paths);
  const command = call.args.slice(cut + 1).filter((word) => word !== "{}" && word !== ";");
  return call.runs([...command, ...paths], { bulk: true });
};

export const SEARCHERS: Programs = { "grep egrep fgrep zgrep ugrep rg ag ack": grep, "fd fdfind": fd };
