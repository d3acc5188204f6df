import { existsSync } from "node:fs";
import * as v from "valibot";
import { destination, number } from "../config/values.ts";
import { takeInBranch } from "../landing/merge-tasks.ts";
import { addFollowUp } from "../planning/follow-up.ts";
import { followMovedRepository, restoreRefs } from "../recovery/lost-refs.ts";
import { offerEpic } from "../remote-epics/offer.ts";
import { followEpic } from "../scheduler/wait.ts";
import { badInput } from "../system/errors.ts";
import { requireUncleaned } from "../tasks/result-commit.ts";
import {
  approveEpic,
  approveTask,
  cancelEpic,
  pauseEpic,
  resumeEpic,
  retryEpic,
  retryTask,
  skipTask,
  tellPlanner,
  tellTask,
} from "../tasks/steering.ts";
import { action, option, optionalText } from "./action.ts";
import { cancelOnOwner, onOwner, redirect } from "./owner.ts";
import { findEpic, findEpicOrTask, findTask } from "./resolve-id.ts";
import { sendLatestBase, sendOwnCommits } from "./sync.ts";
import { awaitSteered } from "./wait.ts";

export const approve = action({
  input: { id: optionalText },
  async run(context, { id }) {
    const { epic, task } = await findEpicOrTask(context, id);
    if (epic.owner)
      return onOwner(context, epic, { name: "approve", input: { id: (task ?? epic).id } }, { id: v.string() });
    if (task) approveTask(context.db, task);
    else approveEpic(context.db, epic);
    return { id: (task ?? epic).id, epic: await awaitSteered(context, epic.id) };
  },
});

export const pause = action({
  input: { epic: optionalText },
  async run(context, input) {
    const epic = await findEpic(context, input.epic);
    if (epic.owner) return (await onOwner(context, epic, { name: "pause", input: { epic: epic.id } }, {})).epic;
    pauseEpic(context.db, epic);
    return awaitSteered(context, epic.id);
  },
});

export const resume = action({
  input: {
    epic: optionalText,
    budget: v.optional(number(0)),
    flatRateBudget: v.optional(number(0)),
    on: v.optional(destination),
  },
  async run(context, { on, ...input }) {
    const { db, config } = context;
    await followMovedRepository(db, context.cwd);
    const epic = await findEpic(context, input.epic);
    if (on !== undefined) await redirect(context, epic, on);
    if (epic.owner) {
      if (epic.status === "paused") await sendOwnCommits(context, epic);
      return (await onOwner(context, epic, { name: "resume", input: { ...input, epic: epic.id } }, {})).epic;
    }
    if (epic.status === "paused" && epic.baseline !== "unknown" && existsSync(epic.repo)) {
      await restoreRefs(db, epic);
      await takeInBranch(db, epic);
    }
    resumeEpic(db, config, epic, input);
    if (epic.runsOn) await offerEpic(db, config, epic.id);
    return awaitSteered(context, epic.id);
  },
});

/** With `force`, an epic whose owner is out of reach is cancelled here, and there once it is reached. */
export const cancel = action({
  input: { epic: optionalText, force: option },
  async run(context, input) {
    const epic = await findEpic(context, input.epic);
    if (epic.owner) return cancelOnOwner(context, epic, input.force);
    cancelEpic(context.db, epic);
    await followEpic(context.db, context.config, epic.id, () => {});
    return awaitSteered(context, epic.id);
  },
});

export const retry = action({
  input: { id: optionalText, provider: optionalText, allowRed: option },
  async run(context, { id, provider, allowRed }) {
    const { db, config } = context;
    await followMovedRepository(db, context.cwd);
    const { epic, task } = await findEpicOrTask(context, id);
    if (epic.owner) {
      await sendLatestBase(context, epic);
      return onOwner(
        context,
        epic,
        { name: "retry", input: { id: (task ?? epic).id, provider, allowRed } },
        { id: v.string() },
      );
    }
    await requireUncleaned(epic);
    await restoreRefs(db, epic);
    if (!task && provider !== undefined)
      throw badInput("--provider is for one task", `hekate retry ${epic.id}.TASK --provider NAME`);
    if (task && allowRed) throw badInput("--allow-red is for a whole epic", `hekate retry ${epic.id} --allow-red`);
    if (task) retryTask(db, config, task, provider?.toLowerCase());
    else retryEpic(db, config, epic, { allowRed });
    return { id: (task ?? epic).id, epic: await awaitSteered(context, epic.id) };
  },
});

export const skip = action({
  input: { task: v.string() },
  async run(context, input) {
    const { epic, task } = await findTask(context, input.task);
    if (epic.owner) return onOwner(context, epic, { name: "skip", input: { task: task.id } }, { id: v.string() });
    skipTask(context.db, task);
    return { id: task.id, epic: await awaitSteered(context, task.epicId) };
  },
});

/** A message must fit in the context that a hook may add. */
const MAX_MESSAGE = 6000;
const READERS = ["planner", "agent", "follow-up"] as const;

/** `task` names an epic to answer its planner. `to` says who reads the message. */
export const tell = action({
  input: { task: v.string(), message: v.string() },
  async run(context, { task: typed, message }) {
    // Hints write "…" for the message, and are pasted as they are.
    if (/^\s*(…|\.\.\.)?\s*$/.test(message))
      throw badInput("the message is empty", 'as in hekate tell TASK "use tabs"');
    if (message.length > MAX_MESSAGE)
      throw badInput(`the message is over ${MAX_MESSAGE} characters`, "put it in a file, and tell the agent its path");
    const { db } = context;
    const { epic, task } = await findEpicOrTask(context, typed);
    if (epic.owner) {
      const answer = { to: v.picklist(READERS), id: v.string(), when: v.string() };
      return onOwner(context, epic, { name: "tell", input: { task: (task ?? epic).id, message } }, answer);
    }
    const told = async (to: (typeof READERS)[number], id: string, when = "") => ({
      to,
      id,
      when,
      epic: await awaitSteered(context, epic.id),
    });
    if (task?.state === "landed") return told("follow-up", (await addFollowUp(db, task, message)).id);
    if (task) return told("agent", task.id, tellTask(db, task.id, message));
    tellPlanner(db, epic.id, message);
    return told("planner", epic.id);
  },
});
