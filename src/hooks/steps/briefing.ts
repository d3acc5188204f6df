import { share } from "../../store/shared-values.ts";
import { DAY } from "../../system/clock.ts";
import { clip } from "../../system/text.ts";
import { briefing } from "../../tasks/briefing.ts";
import { getEpic } from "../../tasks/epics.ts";
import { getTask } from "../../tasks/tasks.ts";
import type { Step } from "../call.ts";

/** Leaves room for lessons under Claude Code's limit on injected text. */
const MAX_LENGTH = 7500;

/** Maps an agent's session to its task, and gives it the task's text again when it has lost its first prompt. */
export const briefAgent: Step = ({ payload, inside, write }) => {
  if (!inside?.task) return undefined;
  const db = write();
  const task = getTask(db, inside.task);
  share(db, `session:${payload.session_id}:task_id`, task.id, Date.now() + DAY);
  const role = `You are Hekate's agent for the task ${task.id}.`;
  // An agent has its task in its first prompt. A person's session has no such prompt.
  if (inside.role === "agent" && payload.source !== "compact" && payload.source !== "clear") return { context: role };
  const text = briefing(db, getEpic(db, task.epicId), task);
  return { context: `${role}\n\n${clip(text, MAX_LENGTH)}` };
};
