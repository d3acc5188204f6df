// What other machines see of this one's work, through Redis.
import { hostname } from "node:os";
import type { Db } from "../store/database.ts";
import { share } from "../store/shared-values.ts";
import { DAY, iso, SECOND } from "../system/clock.ts";
import { redact } from "../system/redact.ts";
import { getEpic } from "../tasks/epics.ts";
import { statusOf, tasksOf } from "../tasks/tasks.ts";
import type { Worker } from "../tasks/workers.ts";

const HEARTBEAT_LIFETIME = 30 * SECOND;

export function shareEpic(db: Db, epicId: string): void {
  const { id, title, branch, status } = getEpic(db, epicId);
  const tasks = tasksOf(db, id).map((task) => ({
    id: task.id,
    title: redact(task.title),
    status: statusOf(task),
    provider: task.provider,
  }));
  share(db, `epic:${id}`, { id, title: redact(title), branch, status, host: hostname(), tasks }, Date.now() + 7 * DAY);
}

export function shareAgent(db: Db, { taskId, provider }: Worker): void {
  const agent = { task: taskId, provider, host: hostname(), heartbeat_at: iso(Date.now()) };
  if (taskId && provider) share(db, `agent:${taskId}`, agent, Date.now() + HEARTBEAT_LIFETIME);
}
