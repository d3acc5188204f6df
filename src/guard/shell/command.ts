// One simple command: its assignments, its redirections, and the function, builtin or program that it names.
import { resolve } from "node:path";
import type { Assignment, Command, Redirection, SyntaxNode } from "unbash";
import { absolute } from "../disk.ts";
import { UNKNOWN } from "../symbols.ts";
import { BUILTINS } from "./builtins.ts";
import { contentOf, runProgram } from "./program.ts";
import type { Shell } from "./shell.ts";
import {
  afterSourcing,
  assign,
  distinct,
  type Flow,
  mayFail,
  restore,
  type State,
  succeeds,
  valuesOf,
} from "./state.ts";
import { expanderFor, fieldsOf, quotedText, textOf } from "./words.ts";

export function runCommand(shell: Shell, node: Command, state: State, stdin: string): Flow {
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  if (!node.name) {
    const after = assignments.reduce((before, item) => applyAssignment(shell, item, before, false), state);
    return withRedirects(shell, node.redirects, state, stdin, (input) => succeeds(after, assignments[0] ? "" : input));
  }

  const expander = expanderFor(shell, state, stdin);
  const argv = fieldsOf(node.name, expander);
  const earlier = shell.effects.length;
  let declared = state;
  for (const arg of node.args) {
    if (arg.type === "Word") for (const field of fieldsOf(arg, expander)) argv.push(field);
    else {
      declared = applyAssignment(shell, arg, declared, false);
      argv.push(arg.name);
    }
  }

  if ((argv[0] === "export" || argv[0] === "env") && node.args.every(({ type }) => type === "Word"))
    declared = takeAsSourced(shell, earlier, declared);

  const during = assignments.reduce((before, item) => applyAssignment(shell, item, before, true), declared);
  const run = (input: string) => dispatch(shell, argv, during, input);
  const flow = withRedirects(shell, node.redirects, state, stdin, run, argv);
  // An assignment before a command lasts for that command only.
  const names = assignments.map(({ name }) => name);
  return changeStates(flow, (after) => (after === during ? declared : restore(after, declared, names)));
}

/** Treats `export $(grep -v '^#' .env | xargs)` like `source .env`, since neither prints the file. */
function takeAsSourced(shell: Shell, since: number, state: State): State {
  let after = state;
  for (const effect of shell.effects.splice(since)) {
    if (effect.kind === "read" && /^(cat|e?grep|sed|xargs)$/.test(effect.argv[0] ?? ""))
      after = afterSourcing(after, effect.path);
    else shell.effects.push(effect);
  }
  return after;
}

function changeStates(flow: Flow, change: (state: State) => State): Flow {
  const changed = new Map([...flow.ok, ...flow.failed].map((state) => [state, change(state)]));
  const all = (states: State[]) => distinct(states.map((state) => changed.get(state) ?? state));
  return { ok: all(flow.ok), failed: all(flow.failed), out: flow.out };
}

function applyAssignment(shell: Shell, { name, value, append, index }: Assignment, state: State, exported: boolean) {
  const expander = expanderFor(shell, state);
  const old = valuesOf(state, name);
  if (value.type === "ArrayValue") {
    const elements = value.elements.flatMap((word) => fieldsOf(word, expander));
    return assign(state, name, append ? [...old, ...elements] : elements);
  }
  const text = textOf(value, expander);
  if (index) return assign(state, name, [...(state.variables.has(name) ? old : []), text]);
  return assign(state, name, [append ? old[0] + text : text], exported);
}

function dispatch(shell: Shell, argv: string[], state: State, stdin: string): Flow {
  const [name = "", ...args] = argv;
  const body = shell.functions.get(name);
  if (body) return callFunction(shell, name, body, { ...state, args: ["bash", ...args] }, state, stdin);
  if ((name === "builtin" || name === "command") && BUILTINS.has(args[0] ?? ""))
    return dispatch(shell, args, state, stdin);
  if (name === "printf" && args[0] === "-v") {
    return succeeds(assign(state, args[1] ?? "", [runProgram(shell, [name, ...args.slice(2)], state, stdin)]));
  }
  const builtin = BUILTINS.get(name);
  if (builtin) {
    shell.effects.push({ kind: "run", argv });
    return builtin({ shell, name, args, state, stdin });
  }
  const out = runProgram(shell, argv, state, stdin);
  // After `mkdir -p out && cd out`, the next line runs in `out`.
  return name === "mkdir" ? succeeds(state) : mayFail(state, out);
}

function callFunction(shell: Shell, name: string, body: SyntaxNode, inside: State, caller: State, stdin: string): Flow {
  const outerLocals = shell.locals.length;
  const outerReturns = shell.jumped.function.length;
  shell.functions.delete(name);
  const flow = shell.evaluate(body, inside, stdin);
  shell.functions.set(name, body);
  const locals = shell.locals.splice(outerLocals);
  const returned = shell.jumped.function.splice(outerReturns);
  const ended = { ok: [...flow.ok, ...returned], failed: [...flow.failed, ...returned], out: flow.out };
  return changeStates(ended, (after) =>
    after === inside ? caller : { ...restore(after, caller, locals), args: caller.args },
  );
}

export function withRedirects(
  shell: Shell,
  redirects: readonly Redirection[],
  state: State,
  stdin: string,
  body: (stdin: string) => Flow,
  argv: string[] = [],
): Flow {
  const expander = expanderFor(shell, state);
  let input = stdin;
  let output: { path: string; append: boolean } | undefined;
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      input = redirect.body.parts ? quotedText(redirect.body.parts, expander) : redirect.body.text;
    } else if (redirect.type === "HereString") {
      input = redirect.target ? `${textOf(redirect.target, expander)}\n` : UNKNOWN;
    } else {
      for (const target of redirect.target ? fieldsOf(redirect.target, expander) : []) {
        if (redirect.operator.endsWith("&") && /^(\d+-?|-)$/.test(target)) continue;
        const path = absolute(state.cwd, target);
        if (redirect.operator.includes(">")) {
          shell.effects.push({ kind: "write", path, argv });
          const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : 1;
          if (descriptor === 1) output = { path: resolve("/", path), append: redirect.operator.endsWith(">>") };
        } else {
          if (!/^(wc|\w+sum)$/.test(argv[0] ?? "")) shell.effects.push({ kind: "read", path, argv });
          input = contentOf(shell, path) ?? UNKNOWN;
        }
      }
    }
  }
  const flow = body(input);
  if (!output) return flow;
  const before = output.append ? (shell.files.get(output.path) ?? `${UNKNOWN}\n`) : "";
  if (!output.path.startsWith("/dev/")) shell.files.set(output.path, before + flow.out);
  return { ...flow, out: "" };
}
