// Injects each fault at its moment.
import { readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { signal } from "../../src/system/processes.ts";
import { signalAll } from "../support/signals.ts";
import { nearest, OWNERS } from "./table.ts";

function worktreeOf(world, pid) {
  try {
    const folder = readlinkSync(`/proc/${pid}/cwd`);
    return folder.startsWith(join(world.state, "worktrees/")) && !folder.endsWith(" (deleted)") ? folder : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the list of injected faults, which grows as their moments come. */
export function armFaults({ world, table, moments, redis }, faults) {
  const injected = [];

  /** Steering commands and their children are spared, so that their exit codes say what was accepted. */
  function targets() {
    const rows = table();
    return rows.filter(({ pid }) => nearest(rows, pid, [...OWNERS, "parent", "steering"])?.kind !== "steering");
  }

  /** `pid` is the process that the moment is about. A fault counts only if there was something to hit. */
  function inject(fault, pid) {
    const rows = targets();
    if (fault.target === "redis") {
      if (!injected.some(({ target }) => target === "redis")) injected.push({ ...fault, hit: [] });
      return void redis.kill();
    }
    if (fault.target === "worktree") {
      const worktree = [pid, ...rows.map((row) => row.pid)].map((each) => worktreeOf(world, each)).find(Boolean);
      if (!worktree) return;
      rmSync(worktree, { recursive: true, force: true, maxRetries: 5 });
      return void injected.push({ ...fault, hit: [], worktree, notesAsked: world.notesAsked() });
    }
    const owner = nearest(rows, pid, OWNERS);
    const parent = rows.find((row) => row.pid === owner?.parent && row.kind === "parent");
    const itself = rows.find((row) => row.pid === pid);
    const chosen = { git: [itself], agent: [itself], owner: [owner], parent: [parent] }[fault.target];
    const hit = fault.target === "all" ? signalAll(targets, fault.signal) : (chosen ?? [parent, owner]).filter(Boolean);
    for (const { identity } of hit) signal(identity, fault.signal);
    if (hit.length > 0) injected.push({ ...fault, hit, owner: owner?.kind });
  }

  for (const fault of faults) moments.at(fault.moment, (pid) => inject(fault, pid));
  return injected;
}
