import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { backoff } from "../system/timing.ts";
import { concludeAttempt } from "../tasks/attempts.ts";
import { MOST_CRASHES } from "../tasks/crashes.ts";
import { addEpicNote, getEpic, hasEnded, updateEpic } from "../tasks/epics.ts";
import { noteCrash } from "../tasks/outcomes.ts";
import { getTask } from "../tasks/tasks.ts";
import { transitionEpic, transitionTask } from "../tasks/transitions.ts";
import { deleteWorker } from "../tasks/workers.ts";
import type { WorkerToReap } from "./liveness.ts";

const ENDS = { dead: "died", frozen: "froze", unwanted: "was stopped" } as const;

/** Deletes a worker whose processes are all dead, and lets its task or role be claimed again. */
export function releaseClaim(db: Db, { worker, reapReason }: WorkerToReap): void {
  const { id, role, epicId, taskId, error } = worker;
  transaction(db, () => {
    deleteWorker(db, id);
    if (!epicId) return;
    if (reapReason === "ended") return taskId ? undefined : updateEpic(db, epicId, { crashes: 0 });

    const reason = error ?? `its ${role} ${ENDS[reapReason]}`;
    recordEvent(db, "worker_reaped", { epic: epicId, task: taskId, worker: id, role, cause: reapReason, reason });
    const crashed = reapReason !== "unwanted" && role !== "person";
    if (!taskId) return crashed ? noteEpicCrash(db, epicId, reason) : undefined;
    if (crashed) return noteCrash(db, taskId, { outcome: "crashed", reason, unexplained: error === null });

    const task = getTask(db, taskId);
    // Work that was handed in keeps its attempt open until it has been judged.
    if (!["verifying", "queued", "held"].includes(task.state)) concludeAttempt(db, task, "stopped");
    const stopped = { reason: "stopped; its work is saved" };
    if (role === "person") transitionTask(db, taskId, "handBack", stopped);
    transitionTask(db, taskId, "interrupt", stopped);
  });
}

function noteEpicCrash(db: Db, id: string, reason: string): void {
  const epic = getEpic(db, id);
  const crashes = epic.crashes + 1;
  if (crashes < MOST_CRASHES) {
    updateEpic(db, id, { crashes, notBefore: crashes > 1 ? Date.now() + backoff(crashes - 1) : null });
  } else if (hasEnded(epic)) {
    addEpicNote(db, id, `Its worktrees could not be removed: ${reason}.`);
    updateEpic(db, id, { tidy: true });
  } else transitionEpic(db, id, "abort", { reason: `${reason} (${crashes} times in a row)` });
}
