// One world's processes. Only those with that world's SANDBOX_ID are listed, so no other is ever signalled.
import { readdirSync, readFileSync } from "node:fs";
import { binary } from "../../scripts/compile.ts";
import { processInfo } from "../../src/system/platform.ts";
import { identify } from "../../src/system/processes.ts";
import { STEERING_VERBS } from "./plan.ts";

/** The kinds of process that do Hekate's work. A moment's owner is the one that is working at that moment. */
export const OWNERS = ["worker", "sleeper", "reconcile", "command"];

/** The table is read every few milliseconds, which needs /proc. */
export const hasProcessTable = process.platform === "linux";

function wordsOf(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8").split("\0").filter(Boolean);
  } catch {
    return [];
  }
}

function kindOf(argv, env) {
  if (argv[1] === "_worker") return env.HEKATE_EPIC ? "worker" : "sleeper";
  if (argv[1] === "_reconcile") return "reconcile";
  if (argv[1] === "reap") return "command";
  if (argv[0] === binary && [...STEERING_VERBS, "resume"].includes(argv[1])) return "steering";
  if (argv[1] === "-c" && argv[2]?.includes(" _reconcile")) return "parent";
  // npm's `codex` is a Node script that starts the real one.
  const isCodex = argv.includes("app-server") && !argv[0].endsWith("node");
  return argv.includes("--settings") || isCodex ? "agent" : "other";
}

/** Returns a function that lists the world's live processes. */
export function watchTable(world) {
  let unrelated = new Set();
  const firstSeen = new Map();
  return () => {
    const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
    unrelated = unrelated.intersection(new Set(pids));
    const rows = pids.flatMap((pid) => {
      if (unrelated.has(pid)) return [];
      // Take the identity first: if the pid is reused after this, a signal reaches no process.
      const identity = identify(pid);
      const entries = wordsOf(pid, "environ");
      if (!entries.includes(`SANDBOX_ID=${world.dir}`)) {
        // In the middle of an exec, a process seems to have no environment.
        if (entries.length > 0) unrelated.add(pid);
        return [];
      }
      const info = processInfo(pid);
      const argv = wordsOf(pid, "cmdline");
      const env = Object.fromEntries(entries.map((entry) => entry.split("=", 2)));
      const age = performance.now() - firstSeen.getOrInsert(identity, performance.now());
      return info && identity ? [{ ...info, identity, age, argv, env, kind: kindOf(argv, env) }] : [];
    });
    // Between fork and exec, a child looks like its parent.
    const isFork = (row) => rows.some(({ pid, argv }) => pid === row.parent && argv.join() === row.argv.join());
    return rows.map((row) => (isFork(row) ? { ...row, kind: "other" } : row));
  };
}

/** The bytes that SQLite locks for a write in WAL mode, and for the exclusive transaction behind a Hekate lock. */
const LOCKED_BYTES = { "a write to the database": 120, "a lock": 0x40000000 };

/** The pids, of any world or none, that hold such a lock at this moment. */
export function holdersOf(name) {
  const held = new RegExp(`^\\d+: POSIX +ADVISORY +WRITE (\\d+) \\S+ ${LOCKED_BYTES[name]} `, "gm");
  return [...readFileSync("/proc/locks", "utf8").matchAll(held)].map(([, pid]) => Number(pid));
}

/** The nearest of these kinds among a process and its ancestors. */
export function nearest(rows, pid, kinds) {
  const row = rows.find((each) => each.pid === pid);
  return row && (kinds.includes(row.kind) ? row : nearest(rows, row.parent, kinds));
}
