import { signal } from "../../src/system/processes.ts";

/**
 * Stops every process first, so that none sees another die, as in a power cut. `list` gives the live ones, each with its
 * `identity`. Returns those that were signalled.
 */
export function signalAll(list, name) {
  const stopped = new Map();
  for (let rest = list(); rest.length > 0; rest = list().filter(({ identity }) => !stopped.has(identity))) {
    for (const row of rest) {
      signal(row.identity, "SIGSTOP");
      stopped.set(row.identity, row);
    }
  }
  for (const identity of stopped.keys()) signal(identity, name);
  return [...stopped.values()];
}
