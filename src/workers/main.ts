import { mayStart, startDueSyncs, syncBeforeClose } from "../beads-sync/trigger.ts";
import type { Config } from "../config/config.ts";
import { hasCrashed, reapReasonOf } from "../recovery/liveness.ts";
import { resumeStoppedProcesses } from "../recovery/stopped-processes.ts";
import { syncShared } from "../redis/sync.ts";
import { shareAgent } from "../scheduler/publish-status.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { ATTEMPT_TAG, environment, tagChildren } from "../system/environment.ts";
import { codeOf, explain } from "../system/errors.ts";
import { processInfo } from "../system/platform.ts";
import { redact } from "../system/redact.ts";
import { requestReconcile } from "../system/self.ts";
import { timing } from "../system/timing.ts";
import { nextWake } from "../tasks/epics.ts";
import {
  allWorkers,
  beat,
  Superseded,
  takeClaim,
  updateWorker,
  type Worker,
  type WorkerContext,
} from "../tasks/workers.ts";

/** A worker process: it takes its claim, keeps a heartbeat, does its role's work and records how that went. */
export async function work(db: Db, config: Config, id: string): Promise<void> {
  try {
    await serve(db, config, id);
  } finally {
    if (isOrphan()) requestReconcile(id);
  }
}

/** The parent that was to reconcile after this worker has been killed or stopped. */
function isOrphan(): boolean {
  const parent = processInfo(environment().parentPid);
  return !parent || parent.stopped || parent.pid !== processInfo(process.pid)?.parent;
}

async function serve(db: Db, config: Config, id: string): Promise<void> {
  const worker = takeClaim(db, id);
  if (!worker) return;
  tagChildren(ATTEMPT_TAG, id);

  onHeartbeat(db, config, id);
  const heartbeat = setInterval(() => onHeartbeat(db, config, id), timing().heartbeat);
  const resuming = setInterval(() => resumeStoppedProcesses(db), timing().stale);
  try {
    await perform({ db, config, worker: id, epicId: worker.epicId ?? "" }, worker);
    updateWorker(db, id, { finished: 1 });
  } catch (error) {
    if (error instanceof Superseded) return;
    logError(`${worker.role} of ${worker.taskId ?? worker.epicId}`, error);
    // A process that holds the database for so long is frozen. A reconcile kills or resumes it before it writes.
    if (codeOf(error)?.startsWith("SQLITE_BUSY")) requestReconcile();
    updateWorker(db, id, { error: redact(explain(error)) });
  } finally {
    clearInterval(heartbeat);
    clearInterval(resuming);
  }
}

async function perform(context: WorkerContext, { role, taskId, provider }: Worker): Promise<void> {
  if (taskId && provider && !(await mayStart(context, taskId))) return;
  if (role === "closer") await syncBeforeClose(context);
  if (taskId && provider) return (await import("./attempt/attempt.ts")).runAttempt(context, taskId, provider);
  if (taskId) return (await import("./verify.ts")).verifyTask(context, taskId);
  if (role === "opener") return (await import("./open.ts")).openEpic(context);
  if (role === "planner") return (await import("./plan.ts")).planEpic(context);
  if (role === "lander") return (await import("../landing/queue.ts")).landBatch(context);
  if (role === "closer") return (await import("./close.ts")).closeEpic(context);
  return sleep(context.db);
}

/** Polls the wall clock, since a timer stops while a laptop sleeps, and the time to wake may change. */
async function sleep(db: Db): Promise<void> {
  for (;;) {
    const left = (nextWake(db) ?? 0) - Date.now();
    if (left <= 0) return;
    await Bun.sleep(Math.min(left + 1, timing().heartbeat / 2));
  }
}

/** Each heartbeat also looks at the other workers, since the parent of a frozen one notices nothing. */
function onHeartbeat(db: Db, config: Config, id: string): void {
  try {
    beat(id);
    const workers = allWorkers(db);
    const overdue = (nextWake(db) ?? Infinity) < Date.now() - timing().stale;
    const crashed = workers.some((other) => other.id !== id && hasCrashed(reapReasonOf(db, other)));
    if (crashed || overdue) requestReconcile();
    startDueSyncs(db, config);
    const self = workers.find((other) => other.id === id);
    if (!config.redis.url || !self) return;
    shareAgent(db, self);
    void syncShared(db, config.redis.url, timing().heartbeat);
  } catch (error) {
    logError("heartbeat", error);
  }
}
