import * as steer from "../../actions/steer.ts";
import { refs } from "../../git/refs.ts";
import { budgetFlag, epicArgument, epicOrTaskArgument, readBudget, taskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";

export const approve = command({
  summary: "Start an epic that waits for approval, or let a held task land",
  examples: ["hekate approve oauth", "hekate approve oauth.tokens"],
  args: { ...epicOrTaskArgument, ...jsonFlag },
  async run(args, context) {
    const { id, epic } = await steer.approve(context, { id: args.id });
    report(args.json, epic, `Approved ${id}. Follow it with hekate wait ${epic.id}.`);
  },
});

export const pause = command({
  summary: "Stop an epic's agents and save their work, to go on later",
  examples: ["hekate pause oauth"],
  args: { ...epicArgument, ...jsonFlag },
  async run(args, context) {
    const epic = await steer.pause(context, { epic: args.epic });
    report(args.json, epic, `Paused ${epic.id}; its work is saved. Go on with hekate resume ${epic.id}.`);
  },
});

export const resume = command({
  summary: "Go on with a paused epic",
  examples: ["hekate resume oauth", "hekate resume oauth --budget 10"],
  args: { ...epicArgument, ...budgetFlag, ...jsonFlag },
  async run(args, context) {
    const epic = await steer.resume(context, { epic: args.epic, budget: readBudget(args.budget) });
    report(args.json, epic, `Resumed ${epic.id}. Follow it with hekate wait ${epic.id}.`);
  },
});

export const cancel = command({
  summary: "End an epic, keeping all its work",
  examples: ["hekate cancel oauth"],
  args: { ...epicArgument, ...jsonFlag },
  async run(args, context) {
    const epic = await steer.cancel(context, { epic: args.epic });
    const kept = `What landed is on ${epic.branch}, and unfinished work is under ${refs.all(epic.id)}/.`;
    report(args.json, epic, `Cancelled ${epic.id}. ${kept}`);
  },
});

export const retry = command({
  summary: "Try a failed epic or task again, with its work so far",
  examples: ["hekate retry oauth", "hekate retry oauth.tokens --provider claude"],
  args: {
    ...epicOrTaskArgument,
    provider: { type: "string", valueHint: "NAME", description: "Run the task on this provider" },
    "allow-red": { type: "boolean", description: "Go on although the epic's check fails without any task's change" },
    ...jsonFlag,
  },
  async run(args, context) {
    const input = { id: args.id, provider: args.provider, allowRed: args["allow-red"] };
    const { id, epic } = await steer.retry(context, input);
    report(args.json, epic, `Retrying ${id}. Follow it with hekate wait ${epic.id}.`);
  },
});

export const skip = command({
  summary: "Give up a task, and let its dependants start",
  examples: ["hekate skip oauth.docs"],
  args: { ...taskArgument, ...jsonFlag },
  async run(args, context) {
    const { id, epic } = await steer.skip(context, { task: args.task });
    report(args.json, epic, `Skipped ${id}; any work of its is saved.`);
  },
});

export const tell = command({
  summary: "Send a message to a task's agent, or answer its question",
  examples: ['hekate tell oauth.tokens "use the existing Redis client"'],
  args: {
    ...taskArgument,
    message: { type: "positional", required: true, valueHint: '"<message>"', description: "What to tell it" },
    ...jsonFlag,
  },
  async run(args, context) {
    const { id, when, epic } = await steer.tell(context, { task: args.task, message: args.message });
    report(args.json, epic, `The agent of ${id} reads it ${when}.`);
  },
});
