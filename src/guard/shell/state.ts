import { LOADED, SOME, UNKNOWN } from "../symbols.ts";

/** A plain variable is an array of one. */
type Variable = { values: string[]; exported: boolean };

/** One possible state of the shell at some point of a command. States are immutable. */
export type State = {
  cwd: string;
  variables: ReadonlyMap<string, Variable>;
  /** `$0`, `$1` and so on. */
  args: string[];
  /** The stack of `pushd`. */
  folders: string[];
  /** Scripts that run when the shell ends. */
  traps: string[];
  /** `set -e`. */
  strict: boolean;
  /** Files that were sourced, and so may have set any variable. */
  sourced: string[];
};

/** The states after a command, by how it ended, and what it printed. */
export type Flow = { ok: State[]; failed: State[]; out: string };

export const succeeds = (state: State, out = ""): Flow => ({ ok: [state], failed: [], out });
export const mayFail = (state: State, out = UNKNOWN): Flow => ({ ok: [state], failed: [state], out });
export const endsOf = (flow: Flow) => distinct([...flow.ok, ...flow.failed]);

const MAX_STATES = 16;

export function initialState(cwd: string, environment: Record<string, string>): State {
  const variables = new Map<string, Variable>();
  for (const [name, value] of Object.entries(environment)) variables.set(name, { values: [value], exported: true });
  return { cwd, variables, args: [UNKNOWN, UNKNOWN], folders: [], traps: [], strict: false, sourced: [] };
}

export function valuesOf(state: State, name: string): string[] {
  if (name === "@" || name === "*") return state.args.slice(1);
  if (/^\d+$/.test(name)) return [state.args[Number(name)] ?? (state.args[1] === UNKNOWN ? UNKNOWN : "")];
  if (name === "PWD") return [state.cwd];
  const known = state.variables.get(name)?.values;
  if (known) return known;
  if (/^([$!?#]|RANDOM|BASHPID|PPID|E?UID|SECONDS|EPOCHSECONDS|HOSTNAME|USER)$/.test(name)) return [SOME];
  return [state.sourced.length > 0 && name !== "PATH" ? LOADED : UNKNOWN];
}

export const valueIn = (state: State, name: string) => valuesOf(state, name)[0] ?? "";

export function assign(state: State, name: string, values: string[], exported = false): State {
  const variable = { values, exported: exported || state.variables.get(name)?.exported === true };
  return { ...state, variables: new Map(state.variables).set(name, variable) };
}

export const afterSourcing = (state: State, path: string): State => ({ ...state, sourced: [...state.sourced, path] });

/** Gives these variables the values that they had in an earlier state. */
export function restore(state: State, earlier: State, names: string[]): State {
  if (names.length === 0) return state;
  const variables = new Map(state.variables);
  for (const name of names) {
    const variable = earlier.variables.get(name);
    if (variable) variables.set(name, variable);
    else variables.delete(name);
  }
  return { ...state, variables };
}

/** What a new shell inherits. */
export function childState(state: State, args: string[]): State {
  const variables = new Map([...state.variables].filter(([, { exported }]) => exported));
  return { ...state, variables, args, folders: [], strict: false };
}

/** Removes duplicates. If too many remain, merges those with the same folder, keeping only what they agree on. */
export function distinct(states: State[]): State[] {
  const unique = [...new Set(states)];
  if (unique.length <= MAX_STATES) return unique;
  const byFolder = [...Map.groupBy(unique, ({ cwd }) => cwd).values()];
  return (byFolder.length <= MAX_STATES ? byFolder : [unique]).map((group) => group.reduce(commonPart));
}

function commonPart(a: State, b: State): State {
  const agreed = [...a.variables].filter(([name, { values }]) => `${values}` === `${b.variables.get(name)?.values}`);
  const traps = [...new Set([...a.traps, ...b.traps])];
  return {
    ...a,
    traps,
    cwd: a.cwd === b.cwd ? a.cwd : UNKNOWN,
    variables: new Map(agreed),
    strict: a.strict && b.strict,
  };
}
