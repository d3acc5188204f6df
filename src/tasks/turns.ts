// Tasks that have clashed on a file take turns at it. Otherwise each landing would undo the others' resolutions. Pure.
import { IN_PROGRESS, type Task } from "./tasks.ts";

const share = (some: string[], others: string[]) => some.length > 0 && !new Set(some).isDisjointFrom(new Set(others));

/** A task that has to wait for a time, as for a reviewer's quota, holds nobody up. */
const hasTurn = ({ state, notBefore }: Task) => IN_PROGRESS.includes(state) && notBefore === null;

/** The task that must land before this one's agent resolves its conflict. `starting` are about to get an agent. */
export function resolvesAfter(task: Task, tasks: Task[], starting: Task[]): Task | undefined {
  if (task.clashedOn.length === 0) return undefined;
  const isAhead = (other: Task) =>
    (share(task.clashedOn, other.clashedOn) && (hasTurn(other) || starting.includes(other))) ||
    (other.state === "queued" && share(task.clashedOn, other.changedFiles));
  return tasks.find((other) => other !== task && isAhead(other));
}

/** The task that is resolving a conflict in a file which this queued task changes, and so lands before it. */
export function landsAfter(task: Task, tasks: Task[]): Task | undefined {
  // Two tasks that both have a turn would wait for each other, and verification waits for a merge.
  if (task.clashedOn.length > 0 || task.origin === "merge") return undefined;
  return tasks.find((other) => hasTurn(other) && share(other.clashedOn, task.changedFiles));
}
