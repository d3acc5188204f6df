// Waits for the moments that a plan names, and runs an action at each.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { processInfo } from "../../src/system/platform.ts";
import { signal } from "../../src/system/processes.ts";
import { isPlanning } from "../support/world.ts";
import { holdersOf, OWNERS } from "./table.ts";
import { installTraps } from "./traps.ts";

/**
 * An action gets the pid that the moment is about, and the model request if there is one. If it returns a promise,
 * the git call or the model's reply is held until that resolves.
 */
export function watchMoments(world) {
  const trap = installTraps(world);

  /** A watcher is called with the process table, and any request. It returns something truthy once it has fired. */
  const watchers = {
    git(moment, action) {
      const { held, release } = trap(moment);
      return () => {
        const pid = held();
        return pid && Promise.resolve(action(pid)).then(release);
      };
    },
    start({ name, passes, delayMs }, action) {
      const seen = new Set();
      return (rows) => {
        for (const { kind, pid } of rows) if (kind === name) seen.add(pid);
        // If the chosen process ends before the delay is up, the next one takes its place.
        const due = rows.find(({ pid, age }) => [...seen].includes(pid, passes) && age >= delayMs);
        if (due) action(due.pid);
        return due;
      };
    },
    holding({ name, passes }, action) {
      let seen = 0;
      return (rows) => {
        const holders = holdersOf(name);
        const row = rows.find(({ pid, kind, stopped }) => holders.includes(pid) && OWNERS.includes(kind) && !stopped);
        if (!row || seen++ < passes) return false;
        // It may release the lock at any time, so stop it and check again.
        signal(row.identity, "SIGSTOP");
        while (processInfo(row.pid)?.stopped === false) Bun.sleepSync(1);
        const caught = holdersOf(name).includes(row.pid);
        if (caught) action(row.pid);
        else signal(row.identity, "SIGCONT");
        return caught;
      };
    },
    request({ name, passes }, action) {
      let seen = 0;
      return (rows, request) => {
        if (!request || isPlanning(request) !== (name === "planner")) return false;
        const asks = ({ kind, env }) => kind === "agent" && env.HEKATE_TASK?.split(".").at(-1) === request.task;
        const agent = rows.find(asks);
        return agent && seen++ >= passes && Promise.resolve(action(agent.pid, request));
      };
    },
  };

  const waiting = new Set();
  return {
    at: (moment, action) => void waiting.add(watchers[moment.kind](moment, action)),
    /** Fires the moments that have come, and resolves when they are no longer held. */
    poll(rows, request = undefined) {
      const fired = [...waiting].map((watcher) => {
        const result = watcher(rows, request);
        if (result) waiting.delete(watcher);
        return result;
      });
      return Promise.all(fired);
    },
    disarm() {
      waiting.clear();
      rmSync(join(world.bin, "git"));
    },
  };
}
