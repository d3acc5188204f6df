import { asGlob, DEEP, SOME, STAR, UNKNOWN } from "../symbols.ts";
import type { Invocation, Program } from "./invocation.ts";
import { isAmong } from "./options.ts";
import { asLines } from "./printers.ts";

/** Primaries that filter out almost nothing. */
const NEUTRAL = "-depth -xdev -mount -prune -true -follow -daystart -quit -a -and";
const NEUTRAL_WITH_VALUE = "-maxdepth -mindepth -regextype -fstype -user -group";

/** Evaluates the expression, tracking the file names that can reach each action. `STAR` means all files. */
export const find: Program = (call) => {
  const afterOptions = call.args.findIndex((arg) => !/^-([HLPEdsx]|O\d)$/.test(arg));
  const words = call.args.slice(Math.max(0, afterOptions));
  const cut = words.findIndex((word) => /^[-(!]/.test(word));
  const given = words.splice(0, cut < 0 ? Infinity : cut);
  const starts = given.length > 0 ? given : ["."];
  const flat = words.includes("-maxdepth") && words[words.indexOf("-maxdepth") + 1] === "1";
  const pathsOf = (names: string[]) =>
    starts.flatMap((start) => names.map((name) => [start, ...(flat && name !== STAR ? [] : [DEEP]), name].join("/")));
  const listing = (names: string[]) => asLines(pathsOf(names));
  const rest = words.toReversed();
  let out: string | undefined;

  function alternatives(names: string[]): string[] {
    const passed = conjunction(names);
    while (isAmong(rest.at(-1), "-o -or ,") && rest.pop()) passed.push(...conjunction(names));
    return [...new Set(passed)];
  }

  function conjunction(names: string[]): string[] {
    let passed = [...names];
    while (rest.length > 0 && !isAmong(rest.at(-1), "-o -or , )")) passed = primary(passed);
    return passed;
  }

  function primary(names: string[]): string[] {
    const word = rest.pop() ?? "";
    const narrowed = (to: string) => names.map((name) => (name === STAR || name === SOME ? to : name));
    if (word === "(") {
      const passed = alternatives(names);
      rest.pop();
      return passed;
    }
    if (isAmong(word, "-name -iname -path -ipath -wholename")) {
      const pattern = rest.pop() ?? "";
      const name = asGlob(pattern.slice(pattern.lastIndexOf("/") + 1));
      // Matching everything in `*/cache/*` is equivalent to matching `cache` itself.
      const folder = asGlob(pattern.split("/").findLast((part) => !/^[*.]?$/.test(part)) ?? "*");
      return narrowed(name === STAR ? folder : name);
    }
    if (isAmong(word, "-type -xtype")) return isAmong(rest.pop(), "f d f,d") ? names : narrowed(SOME);

    if (word === "!" || word === "-not") primary(names);
    else if (word === "-delete") call.deletes(pathsOf(names));
    else if (isAmong(word, "-exec -execdir -ok -okdir")) out = (out ?? "") + execute(call, rest, pathsOf(names));
    else if (isAmong(word, "-print -print0")) out = (out ?? "") + listing(names);
    else if (isAmong(word, "-printf -ls"))
      out = word === "-ls" || !/^%p\\[n0]$/.test(rest.pop() ?? "") ? UNKNOWN : listing(names);
    else if (isAmong(word, "-fprint -fprint0 -fls")) call.writes([rest.pop()]);
    // A filter such as `-mtime +7` still matches most of a project and its history, so it narrows nothing.
    else if (/^-[acm](time|min)$/.test(word) && rest.at(-1)?.startsWith("+")) rest.pop();
    else if (isAmong(word, NEUTRAL_WITH_VALUE)) rest.pop();
    else if (!isAmong(word, NEUTRAL)) {
      if (!/^(-[a-z]|[()!]$)/.test(rest.at(-1) ?? "-a")) rest.pop();
      return narrowed(SOME);
    }
    return names;
  }

  const passed = alternatives([STAR]);
  return out ?? listing(passed);
};

/** Takes the command of an `-exec` off the reversed words, and runs it on each path. */
function execute(call: Invocation, rest: string[], paths: string[]): string {
  const command: string[] = [];
  for (let word = rest.pop(); word !== undefined && word !== ";" && word !== "+"; word = rest.pop()) command.push(word);
  const commandFor = (path: string) => command.map((word) => word.replaceAll("{}", () => path));
  return paths.map((path) => call.runs(commandFor(path), { bulk: true })).join("");
}
