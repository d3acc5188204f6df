import * as v from "valibot";
import { complexity } from "../config/values.ts";
import { addTask, requireExtensible } from "../planning/extend-epic.ts";
import { rootMentions } from "../planning/mentions.ts";
import { runFor } from "../planning/planner.ts";
import { adoptRevision, draftRevision, requireSplittable } from "../planning/revision.ts";
import { epicView } from "../reporting/status.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { badInput, HekateError, messageOf } from "../system/errors.ts";
import { type Epic, getEpic, hasEnded, type Replan, requestReplan, updateEpic } from "../tasks/epics.ts";
import { TASK_KINDS } from "../tasks/plan.ts";
import { planNews, revisionFault } from "../workers/plan.ts";
import { action, CANNOT_EXTEND, type Context, option, optionalText } from "./action.ts";
import { onOwner } from "./owner.ts";
import { findEpicAndText, findTaskOf } from "./resolve-id.ts";
import { awaitInEpic, awaitSteered } from "./wait.ts";

export const add = action({
  input: {
    epic: optionalText,
    text: optionalText,
    after: v.optional(v.array(v.string()), []),
    complexity: v.optional(complexity),
    kind: v.optional(v.picklist(TASK_KINDS), "feature"),
  },
  agents: CANNOT_EXTEND,
  async run(context, input) {
    const { epic, text } = await findEpicAndText(context, input.epic, input.text);
    const addition = { ...input, text: rootMentions(text, context.cwd, epic.repo) };
    const after = await Promise.all(input.after.map((name) => findTaskOf(context, epic, name.trim())));
    if (epic.owner) {
      const sent = { ...addition, epic: epic.id, after: after.map(({ id }) => id) };
      return onOwner(context, epic, { name: "add", input: sent }, { id: v.string(), remarks: v.array(v.string()) });
    }
    const { task, remarks } = await addTask(context.db, context.config, epic, {
      ...addition,
      after,
      complexity: input.complexity,
    });
    return { id: task.id, remarks, epic: await awaitSteered(context, epic.id) };
  },
});

/** `news` describes the new plan. It is undefined while the change still waits for the planner. */
export const revise = action({
  input: { epic: optionalText, change: optionalText, split: optionalText, detach: option },
  agents: CANNOT_EXTEND,
  async run(context, input) {
    const { db, config } = context;
    await reconcile(db, config);
    const { epic, text: typed } = await findEpicAndText(context, input.epic, input.change);
    const { id } = epic;
    const toSplit = input.split === undefined ? undefined : await findTaskOf(context, epic, input.split);
    const text = rootMentions(typed.trim(), context.cwd, epic.repo);
    if (epic.owner) {
      const sent = { epic: id, change: text, split: toSplit?.id, detach: input.detach };
      return onOwner(context, epic, { name: "revise", input: sent }, { news: v.optional(v.string()) });
    }
    if (toSplit) requireSplittable(toSplit);
    else if (!typed.trim()) throw badInput("the change is empty", `say what to change: hekate revise ${id} "…"`);
    await requireExtensible(db, epic);
    const replan: Replan = toSplit ? { kind: "split", text, task: toSplit.id } : { kind: "revise", text };

    context.progress?.log("Planning…");
    const stopped = epic.status === "paused" || hasEnded(epic);
    const remarks = await (stopped
      ? reviseHere(context, epic, replan)
      : reviseInWorker(context, epic, replan, input.detach));
    const now = getEpic(db, id);
    return { epic: epicView(db, now), news: now.replan ? undefined : planNews(db, config, id, "is revised", remarks) };
  },
});

const pending = ({ id }: Epic) =>
  new HekateError(`${id} is already being revised; nothing was changed`, {
    hint: `see hekate status ${id}, and try again`,
  });

const failure = (reason: string) =>
  new HekateError(`the plan stays as it was: ${reason}`, { hint: "see hekate providers, and try again" });

/** A paused or ended epic has no workers, so this process asks the planner itself. */
async function reviseHere({ db, config }: Context, epic: Epic, replan: Replan): Promise<string[]> {
  if (epic.replan && !hasEnded(epic)) throw pending(epic);
  try {
    const revision = await draftRevision(db, config, epic, replan, runFor(epic));
    if (epic.replan) updateEpic(db, epic.id, { replan: null });
    adoptRevision(db, epic, revision);
    await reconcile(db, config);
    return revision.remarks;
  } catch (error) {
    throw failure(messageOf(error));
  }
}

/** A worker does it, so that the tasks which wait for it go on even if this command is interrupted. */
async function reviseInWorker(context: Context, epic: Epic, replan: Replan, detach: boolean): Promise<string[]> {
  const { db } = context;
  if (!requestReplan(db, epic.id, replan)) throw pending(epic);
  await awaitInEpic(context, epic.id, () => detach || !getEpic(db, epic.id).replan);
  const now = getEpic(db, epic.id);
  const fault = !now.replan && revisionFault(db, epic.id);
  if (fault) throw failure(fault);
  return now.notes.filter((note) => !epic.notes.includes(note));
}
