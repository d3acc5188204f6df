import { mkdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { type Db, transaction } from "../store/database.ts";
import { insert, select, update } from "../store/rows.ts";
import { randomHex } from "../system/ids.ts";
import { type Identity, ownIdentity } from "../system/processes.ts";

/**
 * Each is one short-lived detached process.
 * - opener: makes the epic's refs and runs the check on its base
 * - planner: plans or replans
 * - runner: one attempt, then the check and review of its result; without a provider, only the latter
 * - lander: one batch of the landing queue
 * - closer: the epic's final check and review, and the removal of its worktrees
 * - sleeper: waits for the earliest time at which some epic can go on
 * - person: a `hekate takeover` in somebody's terminal
 */
export type Role = "opener" | "planner" | "runner" | "lander" | "closer" | "sleeper" | "person";

export type Worker = {
  id: string;
  role: Role;
  epicId: string | null;
  taskId: string | null;
  provider: string | null;
  claimedAt: number;
  /** Until the worker has started: the reconcile that claimed it, and then the `sh` parent that was started for it. */
  claimant: Identity | null;
  /** Written by the worker itself, as its first act. */
  process: Identity | null;
  /** The Claude Code that it is running, what that is doing, and when it last said anything. */
  agent: Identity | null;
  tool: string | null;
  activeAt: number | null;
  /** The reaper is ending it, so it may change nothing more. */
  stopping: 0 | 1;
  /** It did its job and is about to exit. */
  finished: 0 | 1;
  error: string | null;
};

export function allWorkers(db: Db): Worker[] {
  return select<Worker>(db, "SELECT * FROM workers ORDER BY claimedAt");
}

export function getWorker(db: Db, id: string): Worker | undefined {
  return select<Worker>(db, "SELECT * FROM workers WHERE id = ?", id)[0];
}

export type Claim = Pick<Worker, "role" | "epicId"> & Partial<Worker>;

/** Records a worker that is about to start. Throws if its task, or its role in its epic, has a worker already. */
export function claimWorker(db: Db, claim: Claim): string {
  const id = randomHex(12);
  const seat = claim.taskId ?? `${claim.role}:${claim.epicId}`;
  insert(db, "workers", { id, seat, claimedAt: Date.now(), claimant: ownIdentity(), ...claim });
  return id;
}

/** Until the worker has started, its claim lasts as long as this process does. */
export function passClaimTo(db: Db, id: string, claimant: Identity): void {
  update(db, "workers", { id, process: null }, { claimant });
}

/** Makes this process the worker. Undefined if the claim has been withdrawn, or another process has it. */
export function takeClaim(db: Db, id: string): Worker | undefined {
  const unstarted = { id, process: null, stopping: 0 };
  const taken = update(db, "workers", unstarted, { process: ownIdentity(), claimant: null });
  return taken ? getWorker(db, id) : undefined;
}

export function deleteWorker(db: Db, id: string): void {
  db.query("DELETE FROM workers WHERE id = ?").run(id);
}

export function updateWorker(db: Db, id: string, changes: Partial<Omit<Worker, "stopping">>): boolean {
  return update(db, "workers", { id }, changes);
}

/** From here on these workers can change nothing, and their agents' tool calls are refused. */
export function stopWorkers(db: Db, which: { id: string } | { taskId: string }): void {
  update(db, "workers", which, { stopping: 1 });
}

const heartbeatFile = (id: string) => join(paths.worker(id), "heartbeat");

export function beat(id: string): void {
  try {
    utimesSync(heartbeatFile(id), new Date(), new Date());
  } catch {
    mkdirSync(paths.worker(id), { recursive: true, mode: 0o700 });
    writeFileSync(heartbeatFile(id), "");
  }
}

export function lastHeartbeat({ id, claimedAt }: Worker): number {
  return Math.floor(statSync(heartbeatFile(id), { throwIfNoEntry: false })?.mtimeMs ?? claimedAt);
}

/** What a worker's code is given. */
export type WorkerContext = { db: Db; config: Config; worker: string; epicId: string };

/** Thrown into a worker whose claim has been taken away. */
export class Superseded extends Error {}

/** One transaction of a worker, which happens only if the worker has not been stopped or replaced. */
export function fenced<Result>({ db, worker }: WorkerContext, step: () => Result): Result {
  return transaction(db, () => {
    if (getWorker(db, worker)?.stopping !== 0) throw new Superseded(`worker ${worker} has been replaced`);
    return step();
  });
}
