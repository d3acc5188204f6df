import { basename, resolve } from "node:path";
import { absolute } from "../disk.ts";
import type { Effect } from "../effects.ts";
import type { Invocation } from "../programs/invocation.ts";
import { recordEffects } from "../programs/programs.ts";
import { FOUND, isUnknown, PIPE_FILE, UNKNOWN } from "../symbols.ts";
import { parseScript } from "./parse.ts";
import type { Shell } from "./shell.ts";
import { assign, childState, type State, valueIn } from "./state.ts";

/** What a file holds, if the command itself put it there. */
export function contentOf(shell: Shell, path: string): string | undefined {
  return path.startsWith(PIPE_FILE) ? path.slice(PIPE_FILE.length) : shell.files.get(resolve("/", path));
}

/** Records a program's effects, and returns what it would print. */
export function runProgram(shell: Shell, words: string[], state: State, stdin: string, bulk = false): string {
  const [path, ...args] = words;
  if (path === undefined) return "";
  // In zsh, `=rm` is the path of rm.
  const name = basename(path).replace(/^=/, "");
  const argv = [name, ...args];
  const locate = (file: string) => absolute(state.cwd, file);
  const does = (effect: Effect) => void shell.effects.push({ ...effect, argv });
  const onEach = (kind: "read" | "write" | "touch" | "delete") => (files: (string | undefined)[]) => {
    for (const file of files) if (file && file !== "-") does({ kind, path: locate(file) });
  };

  const invocation: Invocation = {
    name,
    path,
    args,
    stdin,
    cwd: state.cwd,
    bulk,
    sourced: state.sourced,
    locate,
    variable: (name) => (state.variables.has(name) ? valueIn(state, name) : undefined),
    content: (file) => contentOf(shell, locate(file)),
    does,
    reads: onEach("read"),
    writes: onEach("write"),
    touches: onEach("touch"),
    deletes: onEach("delete"),
    makesFolder: (folder) => void shell.createdFolders.add(resolve("/", locate(folder))),
    runs(inner, { cwd, variables = [], input = stdin, bulk: innerBulk = bulk } = {}) {
      const folder = cwd === undefined ? state.cwd : locate(cwd);
      const moved: State = { ...state, cwd: isUnknown(folder) ? UNKNOWN : resolve(folder) };
      const inside = variables.reduce((before, [name, value]) => assign(before, name, [value], true), moved);
      return runProgram(shell, inner, inside, input, innerBulk);
    },
    interprets: (script, scriptArgs = [UNKNOWN, UNKNOWN], input = stdin) =>
      shell.subshell(parseScript(script), childState(state, scriptArgs), input),
  };

  does({ kind: "run" });
  const script = path.includes("/") ? invocation.content(path) : undefined;
  if (script !== undefined && !/^#!(?!.*sh\b)/.test(script)) return invocation.interprets(script, words);
  const output = recordEffects(invocation) ?? UNKNOWN;
  // What a filter such as awk makes of a list of processes still names them.
  return output === UNKNOWN && stdin.includes(FOUND) ? `${FOUND}\n` : output;
}
