// Commands that steer a running epic.

import { reap } from "../../actions/reap.ts";
import { approve, cancel, pause, resume, retry, skip, tell } from "../../actions/steer.ts";
import { type Choice, takeover } from "../../actions/takeover.ts";
import { refs } from "../../git/refs.ts";
import { badInput, EXIT } from "../../system/errors.ts";
import {
  budgetFlags,
  epicArgument,
  epicOrTaskArgument,
  readBudgets,
  readDestination,
  taskArgument,
} from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportWithHint } from "../hints.ts";
import { print, report } from "../output.ts";
import { sayWhoHasIt } from "../placement.ts";

export const approveCommand = command({
  summary: "Start an epic that waits for approval, or let a held task land",
  examples: ["hekate approve oauth", "hekate approve oauth.tokens"],
  args: { ...epicOrTaskArgument, ...jsonFlag },
  async run(args, context) {
    const { id, epic } = await approve(context, { id: args.id });
    await reportWithHint(context, args.json, epic, `Approved ${id}. Follow it with hekate wait ${epic.id}.`);
  },
});

export const pauseCommand = command({
  summary: "Stop an epic's agents and save their work, to go on later",
  examples: ["hekate pause oauth"],
  args: { ...epicArgument, ...jsonFlag },
  async run(args, context) {
    const epic = await pause(context, { epic: args.epic });
    await reportWithHint(
      context,
      args.json,
      epic,
      `Paused ${epic.id}; its work is saved. Go on with hekate resume ${epic.id}.`,
    );
  },
});

export const resumeCommand = command({
  summary: "Go on with a paused epic",
  examples: ["hekate resume oauth", "hekate resume oauth --budget 10", "hekate resume oauth --on here"],
  args: {
    ...epicArgument,
    ...budgetFlags,
    on: {
      type: "string",
      valueHint: "NAME",
      description: 'For an epic that no remote worker has yet: another, "any", or "here"',
    },
    ...jsonFlag,
  },
  async run(args, context) {
    const epic = await resume(context, { epic: args.epic, ...readBudgets(args), on: readDestination(args.on) });
    const isRefused = epic.remote !== null && sayWhoHasIt(epic);
    const said = isRefused ? `${epic.id} stays paused.` : `Resumed ${epic.id}. Follow it with hekate wait ${epic.id}.`;
    await reportWithHint(context, args.json, epic, said);
    return isRefused ? EXIT.needsPerson : EXIT.done;
  },
});

export const cancelCommand = command({
  summary: "End an epic, keeping all its work",
  examples: ["hekate cancel oauth"],
  args: {
    ...epicArgument,
    force: { type: "boolean", description: "Even if the remote worker that has it is out of reach" },
    ...jsonFlag,
  },
  async run(args, context) {
    const epic = await cancel(context, { epic: args.epic, force: args.force });
    const kept = `What landed is on ${epic.branch}, and unfinished work is under ${refs.all(epic.id)}/.`;
    const open = epic.tasks
      .filter(({ stage }) => stage === "taken")
      .map(({ id }) => `The takeover of ${id} is still open. The worktrees are saved and removed when it ends.`);
    report(args.json, epic, [`Cancelled ${epic.id}. ${kept}`, ...open].join("\n"));
  },
});

export const retryCommand = command({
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
    const { id, epic } = await retry(context, input);
    await reportWithHint(context, args.json, epic, `Retrying ${id}. Follow it with hekate wait ${epic.id}.`);
  },
});

export const skipCommand = command({
  summary: "Give up a task, and let its dependants start",
  examples: ["hekate skip oauth.docs"],
  args: { ...taskArgument, ...jsonFlag },
  async run(args, context) {
    const { id, epic } = await skip(context, { task: args.task });
    report(args.json, epic, `Skipped ${id}; any work of its is saved.`);
  },
});

export const tellCommand = command({
  summary: "Answer a question, send a task's agent a message, or follow up a landed task",
  examples: ['hekate tell oauth.tokens "use the existing Redis client"', 'hekate tell oauth "GitHub only"'],
  args: {
    task: { ...taskArgument.task, valueHint: "TASK|EPIC", description: "A task, or an epic whose planner has asked" },
    message: { type: "positional", required: true, valueHint: '"<message>"', description: "What to tell it" },
    ...jsonFlag,
  },
  async run(args, context) {
    const { to, id, when, epic } = await tell(context, { task: args.task, message: args.message });
    const said = {
      agent: `The agent of ${id} reads it ${when}.`,
      planner: `The planner goes on with your answer. Follow it with hekate wait ${id}.`,
      "follow-up": `That task has landed, so its agent does this as ${id}. Follow it with hekate wait ${epic.id}.`,
    };
    await reportWithHint(context, args.json, epic, said[to]);
  },
});

export const takeoverCommand = command({
  summary: "Stop a task's agent, and go on with its conversation yourself",
  examples: ["hekate takeover oauth.tokens", "hekate takeover oauth.tokens --land"],
  args: {
    ...taskArgument,
    provider: { type: "string", valueHint: "NAME", description: "Pair with this provider; by default the task's own" },
    land: { type: "boolean", description: "On exit, verify and land the result without asking" },
    "hand-back": { type: "boolean", description: "On exit, give the task back to its agent without asking" },
  },
  async run(args, context) {
    if (args.land && args["hand-back"]) throw badInput("--land and --hand-back exclude each other", "give one");
    const chosen = args.land ? "land" : args["hand-back"] ? "hand back" : undefined;
    if (!chosen && !process.stdin.isTTY) {
      throw badInput("there is no terminal at which to ask what becomes of the result", "give --land or --hand-back");
    }
    const choose = async () => chosen ?? (await askChoice());
    const { id, state, reason, epic } = await takeover(
      { ...context, choose },
      { task: args.task, provider: args.provider },
    );
    if (epic.status === "cancelled")
      return print(
        `${epic.id} was cancelled meanwhile. Your work is saved, and goes on after hekate retry ${epic.id}.`,
      );
    print(state === "ready" ? `${id} goes back to its agent${reason && `: ${reason}`}.` : `${id}: ${reason}.`);
  },
});

/** Ctrl-C hands it back, which loses nothing. */
async function askChoice(): Promise<Choice> {
  const { select } = await import("@clack/prompts");
  const answer = await select<Choice>({
    message: "What becomes of the result?",
    output: process.stderr,
    options: [
      { value: "land", label: "Land it", hint: "after the check and the review" },
      { value: "hand back", label: "Hand it back to the agent" },
    ],
  });
  return answer === "land" ? answer : "hand back";
}

export const reapCommand = command({
  summary: "End orphaned agents, save their work, clear what crashes left, and restart what should run",
  examples: ["hekate reap --dry-run", "hekate reap"],
  args: { "dry-run": { type: "boolean", description: "Say what it would do, and do nothing" }, ...jsonFlag },
  async run(args, context) {
    const dryRun = args["dry-run"] ?? false;
    const actions = await reap(context, { dryRun });
    const lines = actions.map(({ text }) => `${dryRun ? "would" : "did"} ${text}`);
    report(args.json, { dry_run: dryRun, actions }, lines.join("\n") || "Nothing to do.");
  },
});
