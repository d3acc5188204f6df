// Walks a command's syntax tree as the shell would, down every branch, and runs nothing.
import type { AndOr, If, Statement, SyntaxNode } from "unbash";
import type { GuardContext } from "../context.ts";
import { type CallEffect, Unreadable } from "../effects.ts";
import { isUnknown, SOME, sanitize, UNKNOWN } from "../symbols.ts";
import { runCommand, withRedirects } from "./command.ts";
import { isTooDeep, parseScript } from "./parse.ts";
import type { Shell } from "./shell.ts";
import { assign, distinct, endsOf, type Flow, initialState, mayFail, type State, succeeds } from "./state.ts";
import { expanderFor, fieldsOf, runSubstitutions } from "./words.ts";

const MAX_DEPTH = 1000;

/** Every effect that a command may have. Throws `Unreadable` once `performance.now()` passes the deadline. */
export function effectsOfCommand(command: string, context: GuardContext, deadline: number): CallEffect[] {
  let depth = 0;
  const shell: Shell = {
    effects: [],
    functions: new Map(),
    files: new Map(),
    createdFolders: new Set(),
    locals: [],
    jumped: { loop: [], function: [], shell: [] },
    evaluate(node, state, stdin) {
      if (performance.now() > deadline) throw new Unreadable("it takes too long to read");
      if (++depth > MAX_DEPTH) throw new Unreadable("it is nested too deeply");
      const flow = evaluate(shell, node, state, stdin);
      depth--;
      return flow;
    },
    subshell(node, state, stdin) {
      const outer = shell.jumped;
      shell.jumped = { loop: [], function: [], shell: [] };
      const flow = shell.evaluate(node, state.traps.length > 0 ? { ...state, traps: [] } : state, stdin);
      for (const end of distinct([...endsOf(flow), ...shell.jumped.shell])) {
        for (const trap of end.traps) shell.evaluate(parseScript(trap), end, UNKNOWN);
      }
      shell.jumped = outer;
      return flow.out;
    },
  };
  shell.subshell(parseScript(sanitize(command)), initialState(context.cwd, context.variables), "");
  return shell.effects;
}

function evaluate(shell: Shell, node: SyntaxNode, state: State, stdin: string): Flow {
  switch (node.type) {
    case "Script":
      if (isTooDeep(node)) throw new Unreadable("it is nested too deeply");
      return sequence(shell, node.commands, state, stdin);
    case "CompoundList":
      return sequence(shell, node.commands, state, stdin);
    case "Statement":
      if (node.background) return succeeds(state, shell.subshell(node.command, state, stdin));
      return shell.evaluate(node.command, state, stdin);
    case "Command":
      return runCommand(shell, node, state, stdin);
    case "Redirected":
      return withRedirects(shell, node.redirects, state, stdin, (input) => shell.evaluate(node.command, state, input));
    case "AndOr":
      return andOr(shell, node, state, stdin);
    case "Pipeline": {
      const [only] = node.commands;
      const pipe = () => node.commands.reduce((input, command) => shell.subshell(command, state, input), stdin);
      const flow = only && node.commands.length === 1 ? shell.evaluate(only, state, stdin) : mayFail(state, pipe());
      const negated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
      return negated ? { ok: flow.failed, failed: flow.ok, out: flow.out } : flow;
    }
    case "Subshell":
    case "Coproc":
      return mayFail(state, shell.subshell(node.body, state, stdin));
    case "BraceGroup":
      return shell.evaluate(node.body, state, stdin);
    case "Function":
      shell.functions.set(node.name.value, node.body);
      return succeeds(state);
    case "If":
      return conditional(shell, node, state, stdin);
    case "Case": {
      runSubstitutions(node.word, expanderFor(shell, state));
      const exhaustive = node.items.some(({ pattern }) => pattern.some(({ text }) => text === "*"));
      const flows = node.items.map(({ body }) => shell.evaluate(body, state, stdin));
      return either(exhaustive ? flows : [...flows, succeeds(state)]);
    }
    case "For":
    case "Select": {
      const values = node.wordlist?.flatMap((word) => fieldsOf(word, expanderFor(shell, state))) ?? state.args.slice(1);
      const iterations = values.map((value) => (s: State) => [assign(s, node.name.value, [value])]);
      return loop(shell, iterations, node.body, state, stdin);
    }
    case "While": {
      // `read` takes one line per iteration. A second iteration shows the effect of what the first one changed.
      const lines = /.\n/.test(stdin) ? [...new Set(stdin.split("\n").filter(Boolean))] : [stdin, stdin];
      const iterations = lines.map((line) => (s: State) => endsOf(shell.evaluate(node.clause, s, line)));
      return either([loop(shell, iterations, node.body, state, stdin), succeeds(state)]);
    }
    case "ArithmeticFor": {
      const counter = node.initialize?.type === "ArithmeticBinary" ? node.initialize.left : undefined;
      const count = (s: State) => [counter?.type === "ArithmeticWord" ? assign(s, counter.value, [SOME]) : s];
      return loop(shell, [count, count], node.body, state, stdin);
    }
    default:
      runSubstitutions(node, expanderFor(shell, state));
      return mayFail(state, "");
  }
}

function either(flows: Flow[]): Flow {
  return {
    ok: distinct(flows.flatMap(({ ok }) => ok)),
    failed: distinct(flows.flatMap(({ failed }) => failed)),
    out: [...new Set(flows.map(({ out }) => out))].join(""),
  };
}

function across(shell: Shell, node: SyntaxNode, states: State[], stdin: string): Flow {
  const [only] = states;
  if (only && states.length === 1) return shell.evaluate(node, only, stdin);
  return either(states.map((state) => shell.evaluate(node, state, stdin)));
}

/** Code that seems unreachable is still checked, from the last reachable states, but does not affect later code. */
function branch(shell: Shell, node: SyntaxNode, states: State[], lastSeen: State[], stdin: string): Flow {
  if (states.length > 0) return across(shell, node, states, stdin);
  for (const state of lastSeen) shell.subshell(node, state, stdin);
  return either([]);
}

function sequence(shell: Shell, statements: readonly Statement[], state: State, stdin: string): Flow {
  let flow = succeeds(state);
  let states = [state];
  let lastSeen = [state];
  let out = "";
  for (const statement of statements) {
    flow = branch(shell, statement, states, lastSeen, stdin);
    out += flow.out;
    if (states.length > 0) lastSeen = states;
    // `set -e` ignores a failure in the middle of an `&&` list.
    const survivors = statement.command.type === "AndOr" ? flow.failed : flow.failed.filter(({ strict }) => !strict);
    states = distinct([...flow.ok, ...survivors]);
  }
  return { ...flow, out };
}

function andOr(shell: Shell, { commands, operators }: AndOr, state: State, stdin: string): Flow {
  let flow = succeeds(state);
  let lastSeen = [state];
  for (const [index, command] of commands.entries()) {
    const onFailure = operators[index - 1] === "||";
    const entering = onFailure ? flow.failed : flow.ok;
    const next = branch(shell, command, entering, lastSeen, stdin);
    if (entering.length > 0) lastSeen = entering;
    // In `$(mktemp -d || mktemp -dt x)` only one of the two prints.
    const answered = onFailure && flow.out !== "" && !isUnknown(flow.out);
    const skipping = onFailure ? { ok: flow.ok, failed: [] } : { ok: [], failed: flow.failed };
    flow = { ...either([{ ...skipping, out: "" }, next]), out: answered ? flow.out : flow.out + next.out };
  }
  return flow;
}

function conditional(shell: Shell, node: If, state: State, stdin: string): Flow {
  const flows: Flow[] = [];
  let untaken = [state];
  for (const { clause, then } of [node, ...node.elif]) {
    const test = branch(shell, clause, untaken, [state], stdin);
    flows.push(branch(shell, then, test.ok, [state], stdin));
    untaken = test.failed;
  }
  flows.push(node.else ? branch(shell, node.else, untaken, [state], stdin) : { ok: untaken, failed: [], out: "" });
  return either(flows);
}

/** Each iteration maps the state before it to the states in which the body starts. */
function loop(
  shell: Shell,
  iterations: ((state: State) => State[])[],
  body: SyntaxNode,
  state: State,
  stdin: string,
): Flow {
  let states = [state];
  let out = "";
  const outer = shell.jumped.loop.length;
  for (const enter of iterations) {
    const flow = across(shell, body, distinct(states.flatMap(enter)), stdin);
    states = distinct([...endsOf(flow), ...shell.jumped.loop.splice(outer)]);
    out += flow.out;
  }
  return { ok: states, failed: states, out };
}
