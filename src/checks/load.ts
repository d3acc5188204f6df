// Learns from the processor time that a command uses how many of it the machine can bear at once.
import { availableParallelism, cpus } from "node:os";
import type { Config } from "../config/config.ts";
import type { Db } from "../store/database.ts";
import { select } from "../store/rows.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";

/** However little a check computes, each has a worktree and takes memory. */
const MOST_PLACES = 16;
/** Processor times below this are too coarse to divide by. */
const LEAST_CPU_MS = 500;
/** A busy machine is taken to slow a command down by at most this factor. A slower one was waiting. */
const MOST_SLOWDOWN = 6;
/** A machine with less than this share of its time idle is overloaded. */
const LEAST_IDLE = 0.1;

export type Usage = Pick<ScriptResult, "passed" | "killed" | "cpuMs" | "durationMs"> & {
  /** Processor time that nothing on the machine used meanwhile. */
  idleMs: number;
  /** Another check ran beside this one. */
  shared: boolean;
};

/** `load` is the share of the machine's processors that a command wants, from 0 to 1. */
type Estimate = { load: number; aloneMs: number | null };

/** The time that all the processors have been idle since the machine started. */
export const machineIdleMs = () => cpus().reduce((sum, { times }) => sum + times.idle, 0);

/** What is known of a command after one more run of it. */
export function estimate(earlier: Estimate | undefined, usage: Usage, cores: number): Estimate {
  const { cpuMs = 0, durationMs, idleMs, shared } = usage;
  const { load, aloneMs } = earlier ?? { load: 1, aloneMs: null };
  const whole = durationMs * cores;
  const shareOf = (available: number) => Math.min(1, cpuMs / Math.max(available, LEAST_CPU_MS));
  // A killed command's processor time is lost. If overload may have made it too slow, its next run is alone.
  if (usage.killed) return { load: shared && idleMs < whole * LEAST_IDLE ? 1 : load, aloneMs };
  // Checks that slow each other down each look light, which would let still more in. So they only raise the estimate.
  if (shared) return { load: Math.max(load, shareOf(Math.min(durationMs, aloneMs ?? Infinity) * cores)), aloneMs };
  // What other programs used was not there for the command to take.
  const measured = shareOf(Math.min(whole, Math.max(cpuMs + idleMs, whole / MOST_SLOWDOWN)));
  // A red run may have ended before its heavy part.
  if (earlier && !usage.passed) return { load: Math.max(load, measured), aloneMs };
  return { load: measured, aloneMs: durationMs };
}

/** A little overload is allowed, or a check that keeps one of two cores busy would have one place. */
export const placesAt = (load: number) => Math.min(MOST_PLACES, Math.floor(1 / load + 0.25));

function estimateOf(db: Db, gitDir: string, command: string): Estimate | undefined {
  const sql = "SELECT load, aloneMs FROM checkLoads WHERE gitDir = ? AND command = ?";
  return select<Estimate>(db, sql, gitDir, command)[0];
}

export function recordUsage(db: Db, gitDir: string, command: string, usage: Usage): void {
  const { load, aloneMs } = estimate(estimateOf(db, gitDir, command), usage, availableParallelism());
  const sql = "INSERT OR REPLACE INTO checkLoads (gitDir, command, load, aloneMs) VALUES (?, ?, ?, ?)";
  db.query(sql).run(gitDir, command, load, aloneMs);
}

/** How many checks of these commands may run at once. A command that has not been measured yet runs alone. */
export function placesFor(db: Db, config: Config, gitDir: string, commands: { run: string }[]): number {
  const loads = commands.map(({ run }) => estimateOf(db, gitDir, run)?.load ?? 1);
  return config.checks.parallel ?? placesAt(Math.max(0, ...loads));
}
