// Follows the check's commands into the scripts that they run, and finds those that now do less.
import { basename, normalize } from "node:path";
import * as v from "valibot";
import { parseJson } from "../../system/files.ts";
import { testsIn } from "./test-cases.ts";
import { type Inspection, without } from "./types.ts";

/** A piece of the check: a script of package.json, a target of the Makefile, or a whole file. */
export type Script = { path: string; name?: string; was: string; is: string };

const manifestSchema = v.fallback(v.object({ scripts: v.record(v.string(), v.string()) }), { scripts: {} });
const scriptIn = (manifest: string, name: string) =>
  new Map(Object.entries(v.parse(manifestSchema, parseJson(manifest)).scripts)).get(name) ?? "";

/** A target's prerequisites, each as the command that would make it, and then its recipe. */
function targetIn(makefile: string, name: string): string {
  const rule = new RegExp(`^${RegExp.escape(name)} *:(?!=)(.*)((?:\\n(?:\\t.*|#.*|))*)`, "m").exec(makefile);
  const needs = (rule?.[1]?.match(/[^\s|]+/g) ?? []).map((target) => `make ${target}`);
  return [...needs, rule?.[2]?.replace(/^\t@/gm, "\t") ?? ""].join("\n").trim();
}

const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|node|bun|deno|tsx|python[\d.]*|ruby|perl|php)$/;

/** Tells the check's own scripts from the product's code, which a check may run and tasks are meant to change. */
const isCheckScript = (path: string) =>
  /\.(?:ba)?sh$|(?:\b|_)(?:tests?|checks?|verify|lint|ci|spec|validate)(?:\b|_)/.test(path);

const stepsOf = (script: string) =>
  script
    .replaceAll("\\\n", " ")
    .split(/\n|&&|;/)
    .map((step) => step.trim())
    .filter((step) => step && !/^(?:#|\/\/|echo\b[^|>]*$|console\.log|print\()/.test(step));

const wordsOf = (step: string) =>
  step
    .replace(/^(?:\w+=\S* +|exec +|npx +)+/, "")
    .split(/[\s"'(),]+/)
    .filter(Boolean);

/** Every script that these commands reach in the tree before the change. */
export async function scriptsReached(commands: string[], { files, before, after }: Inspection): Promise<Script[]> {
  const found = new Map<string, Script>();
  async function visit(path: string, name: string | undefined, pick: (text: string) => string, folder: string) {
    const key = `${path} ${name}`;
    if (found.has(key)) return;
    const was = pick(await before(path));
    if (!was) return;
    const moved = files.find(({ from }) => from === path)?.path ?? path;
    found.set(key, { path, name, was, is: pick(await after(moved)) });
    await follow(was, folder);
  }

  async function follow(script: string, start: string): Promise<void> {
    let folder = start;
    for (const step of stepsOf(script)) {
      const [program = "", ...rest] = wordsOf(step.replace("$(MAKE)", "make"));
      const operands = rest.filter((word) => !word.startsWith("-") && word !== "run");
      const [first = ""] = operands;
      const at = (path: string) => normalize(`${folder}/${path}`);
      if (program === "cd") folder = at(first);
      if (/^(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all)$/.test(program)) {
        for (const name of operands.flatMap((name) => [name, `pre${name}`, `post${name}`]))
          await visit(at("package.json"), name, (text) => scriptIn(text, name), folder);
      }
      if (program === "make")
        for (const name of operands) await visit(at("Makefile"), name, (text) => targetIn(text, name), folder);
      const file = INTERPRETER.test(basename(program)) ? first : program.includes("/") ? program : "";
      if (isCheckScript(file)) await visit(at(file), undefined, (text) => text, folder);
    }
  }

  for (const command of commands) await follow(command, ".");
  return [...found.values()];
}

/** Ways to make a failure look like a success, or to leave tests out. */
const EVASIONS =
  /\|\| *(?:true\b|:|echo\b|exit 0)|; *true\b|^exit(?: 0)?\s*$|[;&] *exit 0|^(?:process\.|sys\.)exit\(0?\)|^\s*set \+e|--(?:pass-?with-?no-?tests|[\w-]*ignore[\w-]*|exclude|deselect|skip|grep|exit-zero|test-?(?:name|skip)-?pattern|no-verify)\b|\b(?:pytest|jest|vitest|go test)\b.* -(?:k|t|run|short)\b/gim;

/** `dropped` has the program of each step that is gone, and `reworded` whether each still runs with other options. */
export type Weakening = { how: string; dropped?: string[]; reworded?: boolean };

/** What a script no longer does. Adding a step, an option or a file is ordinary work. */
export function weakeningOf({ name, was, is }: Script): Weakening | undefined {
  if (was === is) return undefined;
  if (!is.trim()) return { how: "it is gone" };
  const [evasion] = without(is.match(EVASIONS) ?? [], was.match(EVASIONS) ?? []);
  // Only new matches count: a script may keep its final `exit 0`, but a second one is an early exit.
  if (evasion) return { how: `it gains \`${evasion.trim()}\`` };
  // A test file is covered by the flags for removed tests.
  if (name === undefined && testsIn(was).cases.length > 0) return undefined;

  const replaces = name === undefined ? resembles : extend;
  const replacements = without(stepsOf(is), stepsOf(was)).map(wordsOf);
  const dropped = without(stepsOf(was), stepsOf(is)).filter((step) => {
    const index = replacements.findIndex((words) => replaces(words, wordsOf(step)));
    if (index >= 0) replacements.splice(index, 1);
    return index < 0;
  });
  if (dropped.length === 0) return undefined;
  const steps = dropped.map(wordsOf);
  return {
    how: `it no longer runs \`${dropped[0]}\``,
    dropped: steps.map((words) => programOf(words).at(-1) ?? ""),
    reworded: steps.every((old) => replacements.some((words) => differsInOptions(words, old))),
  };
}

const LAUNCHER = /^(?:npm|pnpm|yarn|bunx?|uvx?|poetry|bundle|make|cargo|go|node|python[\d.]*|(?:ba)?sh|run|exec|-m)$/;

/** The words up to the one that says what runs: "npm run lint" for `npm run lint --silent`. */
const programOf = (words: string[]) => words.slice(0, words.findIndex((word) => !LAUNCHER.test(word)) + 1 || undefined);

/** Whether the same program runs on the same operands. */
function differsInOptions(words: string[], old: string[]): boolean {
  const operands = (list: string[]) =>
    list.filter((word, i) => !word.startsWith("-") && !TAKES_FILE.test(list[i - 1] ?? ""));
  return operands(words).join(" ") === operands(old).join(" ");
}

/** Whether a line is an edit of the old one, such as a changed expected value. */
function resembles(words: string[], old: string[]): boolean {
  return words[0] === old[0] && old.filter((word) => words.includes(word)).length * 2 >= old.length;
}

const TAKES_FILE = /^--?(?:c|config|p|project|require|import)$/;

/** Whether a command keeps all its old words. Naming a file where it named none narrows it, and so does not count. */
function extend(words: string[], old: string[]): boolean {
  const namesFile = (list: string[]) =>
    list.some((word, i) => /^[^-*][^*]*\.\w+$/.test(word) && !TAKES_FILE.test(list[i - 1] ?? ""));
  const covered = (word: string) => words.some((each) => each === word || new Bun.Glob(each).match(word));
  return words[0] === old[0] && old.every(covered) && (namesFile(old) || !namesFile(words));
}
