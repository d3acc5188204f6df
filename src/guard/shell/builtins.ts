// The commands that change the shell itself.
import { resolve } from "node:path";
import { isWithin } from "../../system/files.ts";
import { absolute, isFolder } from "../disk.ts";
import { FOUND, isExact, isUnknown, UNKNOWN } from "../symbols.ts";
import { parseScript } from "./parse.ts";
import { contentOf } from "./program.ts";
import type { Shell } from "./shell.ts";
import { afterSourcing, assign, type Flow, mayFail, type State, succeeds, valueIn, valuesOf } from "./state.ts";

type Call = { shell: Shell; name: string; args: string[]; state: State; stdin: string };
type Builtin = (call: Call) => Flow;

const operandsOf = (args: string[]) => args.filter((arg) => !/^-./.test(arg));

function changeFolder({ shell, state }: Call, target: string, folders = state.folders): Flow {
  const path = absolute(state.cwd, target);
  const cwd = isUnknown(path) ? UNKNOWN : resolve(path);
  const moved = { ...assign(state, "OLDPWD", [state.cwd]), cwd, folders };
  // If the folder does not exist, `cd build; rm -rf *` continues in the current folder.
  const sure = !isExact(cwd) || isFolder(cwd) || shell.createdFolders.values().some((folder) => isWithin(folder, cwd));
  return { ok: [moved], failed: sure ? [] : [assign(state, "OLDPWD", [state.cwd])], out: "" };
}

const cd: Builtin = (call) => {
  const [target = valueIn(call.state, "HOME")] = operandsOf(call.args);
  return changeFolder(call, target === "-" ? valueIn(call.state, "OLDPWD") : target);
};

function listsVariables(shell: Shell, { sourced }: State, argv: string[]): void {
  for (const path of sourced) shell.effects.push({ kind: "read", path, argv });
}

const declare: Builtin = ({ shell, name, args, state }) => {
  const exported = name === "export" || args.some((arg) => /^-\w*x/.test(arg));
  let after = state;
  for (const operand of operandsOf(args)) {
    const [, variable, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (!variable) continue;
    if (name === "local") shell.locals.push(variable);
    after = assign(after, variable, value === undefined ? valuesOf(after, variable) : [value], exported);
  }
  if (operandsOf(args).length === 0) listsVariables(shell, state, [name, ...args]);
  return succeeds(after);
};

const read: Builtin = ({ name, args, state, stdin }) => {
  const names = args.filter(
    (arg, index) => /^[A-Za-z_]\w*$/.test(arg) && !/^-\w*[dnNptu]$/.test(args[index - 1] ?? ""),
  );
  const lines = stdin.split("\n").filter(Boolean);
  const known = lines.length > 0 && names.length <= 1 && !args.includes("-u");
  const values = known ? lines.slice(0, name === "read" ? 1 : undefined) : [stdin.includes(FOUND) ? FOUND : UNKNOWN];
  const after = (names.length > 0 ? names : ["REPLY"]).reduce((before, each) => assign(before, each, values), state);
  return mayFail(after, "");
};

const set: Builtin = ({ shell, args, state }) => {
  if (args.length === 0) listsVariables(shell, state, ["set"]);
  if (args[0] === "--") return succeeds({ ...state, args: ["bash", ...args.slice(1)] });
  const option = args.find((arg, index) => /^[-+]\w*e/.test(arg) || args[index + 1] === "errexit");
  return succeeds(option ? { ...state, strict: option.startsWith("-") } : state);
};

const source: Builtin = ({ shell, args: [file = ""], state, stdin }) => {
  const path = absolute(state.cwd, file);
  const [, venv] = /^(.*)\/bin\/activate$/.exec(path) ?? [];
  if (venv) return succeeds(assign(state, "VIRTUAL_ENV", [venv], true));
  const script = file === "/dev/stdin" ? stdin : contentOf(shell, path);
  return script === undefined
    ? mayFail(afterSourcing(state, path), "")
    : shell.evaluate(parseScript(script), state, stdin);
};

const jumpOutOf =
  (what: keyof Shell["jumped"]): Builtin =>
  ({ shell, state }) => {
    shell.jumped[what].push(state);
    return { ok: [], failed: [], out: "" };
  };

export const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    cd,
    pushd: (call) => changeFolder(call, operandsOf(call.args)[0] ?? UNKNOWN, [call.state.cwd, ...call.state.folders]),
    popd: (call) => changeFolder(call, call.state.folders[0] ?? ".", call.state.folders.slice(1)),
    export: declare,
    declare,
    typeset: declare,
    readonly: declare,
    local: declare,
    unset: ({ args, state }) => succeeds(operandsOf(args).reduce((before, name) => assign(before, name, [""]), state)),
    read,
    mapfile: read,
    readarray: read,
    set,
    shift: ({ args, state }) =>
      succeeds(state.args[1] === UNKNOWN ? state : { ...state, args: state.args.toSpliced(1, Number(args[0] ?? 1)) }),
    source,
    ".": source,
    eval: ({ shell, args, state, stdin }) => shell.evaluate(parseScript(args.join(" ")), state, stdin),
    trap: ({ args, state }) => succeeds({ ...state, traps: [...state.traps, operandsOf(args)[0] ?? ""] }),
    exit: jumpOutOf("shell"),
    return: jumpOutOf("function"),
    break: jumpOutOf("loop"),
    continue: jumpOutOf("loop"),
  } satisfies Record<string, Builtin>),
);
