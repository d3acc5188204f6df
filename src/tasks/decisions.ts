import type { Epic } from "./epics.ts";

/**
 * What the user has decided, as one task's agent and reviewers read it, or without a task for the whole epic. A request
 * for more work reaches only the tasks that carry it out, since any agent that reads it would do it.
 */
export function decisionsOf({ brief, laterRequests }: Epic, task?: { key: string }): string {
  const requests = laterRequests
    .filter(({ tasks }) => !task || tasks.includes(task.key))
    .map(({ text, tasks }) => {
      const isShared = task && tasks.length > 1;
      return `Asked for after the epic began: ${text}${isShared ? `\n(The tasks ${tasks.join(", ")} each do only their own part of this.)` : ""}`;
    });
  return [brief, ...requests].filter(Boolean).join("\n\n");
}
