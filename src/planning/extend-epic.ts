// More work for an epic that has been planned, whether it is running or has ended.

import type { Config } from "../config/config.ts";
import { providersOf } from "../providers/repo-access.ts";
import { usualComplexity } from "../routing/complexity.ts";
import { type Db, transaction } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { slug } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { paragraphs } from "../system/text.ts";
import { addOwnTask, requireRoutable } from "../tasks/add.ts";
import { type Epic, getEpic, hasEnded, updateEpic } from "../tasks/epics.ts";
import { type TaskKind, titleFrom } from "../tasks/plan.ts";
import { reopenEpic, requireReopenable } from "../tasks/reopen.ts";
import { requireUncleaned } from "../tasks/result-commit.ts";
import type { Task } from "../tasks/tasks.ts";
import { refuseUngranted } from "../tasks/ungranted.ts";
import { showAttachments } from "./attachments.ts";
import { requestContextOf } from "./context.ts";

export async function requireExtensible(db: Db, epic: Epic): Promise<void> {
  refuseUngranted(epic);
  if (epic.plannedAt === null) {
    const hint = hasEnded(epic) ? `hekate retry ${epic.id}` : `hekate status ${epic.id} --watch`;
    throw badInput(`${epic.id} has no plan yet; nothing was changed`, hint);
  }
  await requireUncleaned(epic);
  requireReopenable(db, epic);
}

/** Adds work and opens the epic for it, in one step. `epic` is as the request first saw it. One that is paused stays so. */
export function extendEpic<Added>(db: Db, epic: Epic, add: () => Added): Added {
  return transaction(db, () => {
    reopenEpic(db, epic);
    updateEpic(db, epic.id, { stuck: false, notBefore: null });
    return add();
  });
}

/** Without this, the final review would hold the epic to its first wording, and undo the user's change of mind. */
export function noteDecision(db: Db, id: string, decision: string): void {
  const later = `Later, and overriding what came before: ${redact(decision)}`;
  updateEpic(db, id, { brief: paragraphs(getEpic(db, id).brief, later) });
}

/** Keeps the user's request for the tasks that carry it out, and for the final review. */
export function noteRequest(db: Db, id: string, text: string, tasks: string[]): void {
  updateEpic(db, id, { laterRequests: [...getEpic(db, id).laterRequests, { text: redact(text), tasks }] });
}

type Addition = { text: string; after: Task[]; complexity: number | undefined; kind: TaskKind };

/** One task in the user's own words. No planner is asked, so it costs nothing and works while providers are out. */
export async function addTask(db: Db, config: Config, epic: Epic, { text, after, kind, ...given }: Addition) {
  if (!text.trim()) throw badInput("the task is empty", `say what to do: hekate add ${epic.id} "cover the error path"`);
  await requireExtensible(db, epic);
  const { attachments, remarks } = await requestContextOf(config, { ...epic, request: text, transcript: null });
  const providers = providersOf(config, epic);
  const task = {
    id: slug(text, 24) || "task",
    title: titleFrom(text),
    description: paragraphs(text, showAttachments(attachments.filter(({ committed }) => !committed))),
    complexity: given.complexity ?? usualComplexity(providers),
    depends_on: [...new Set(after.map(({ key }) => key))],
    kind,
    files: [],
    acceptance: [],
  };
  requireRoutable([task], providers);
  return { task: extendEpic(db, epic, () => addOwnTask(db, epic.id, task, { origin: "plan" })), remarks };
}
