// Commands that start an epic or add work to one.

import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import * as v from "valibot";
import { add, revise } from "../../actions/extend.ts";
import { findOwner } from "../../actions/owner.ts";
import { plan } from "../../actions/plan.ts";
import { start, startBeadsIssue } from "../../actions/start.ts";
import { readEpic } from "../../actions/status.ts";
import { complexity } from "../../config/values.ts";
import { planText, readPlanFile } from "../../planning/plan-file.ts";
import { badInput, EXIT } from "../../system/errors.ts";
import { count, shellQuote } from "../../system/text.ts";
import { TASK_KINDS } from "../../tasks/plan.ts";
import { budgetFlags, detachFlag, epicArgument, readBudgets, readDestination, readFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { follow } from "../follow.ts";
import { reportWithHint } from "../hints.ts";
import { narrate, printJson, report } from "../output.ts";
import { sayWhoHasIt } from "../placement.ts";

export const runCommand = command({
  summary: "Plan an epic and run it, or run a plan",
  examples: [
    'hekate run "add OAuth login"',
    'hekate run --single "fix the typo in the footer" --complexity 1',
    'hekate run --plan plan.yaml --check "npm test" --budget 5',
    "hekate run --beads app-42 --detach",
    'hekate run "add OAuth login" --on build-box',
  ],
  args: {
    epic: { type: "positional", required: false, valueHint: '"<epic>"', description: "What to build" },
    single: { type: "boolean", description: "Run the text as one task, without a planner" },
    complexity: { type: "string", valueHint: "N", description: "With --single: from 1 to 10; by default 4" },
    plan: { type: "string", valueHint: "FILE", description: "Run this plan, JSON or YAML, without a planner" },
    beads: { type: "string", valueHint: "ID", description: "Run this Beads epic or issue" },
    detach: { type: "boolean", description: "Print the epic's id at once, and do not follow it" },
    check: { type: "string", valueHint: "CMD", description: "The command that must pass before a task lands" },
    base: { type: "string", valueHint: "REF", description: "Start from this commit; by default HEAD" },
    on: { type: "string", valueHint: "NAME", description: 'Run it on this remote worker, on "any", or "here"' },
    ...budgetFlags,
    "allow-red": { type: "boolean", description: "Go on although the check fails before any agent has started" },
    ...jsonFlag,
  },
  async run(args, context) {
    if ([args.epic, args.plan, args.beads].filter((source) => source !== undefined).length !== 1) {
      throw badInput(
        "hekate run takes exactly one of an epic's text, --plan and --beads",
        'as in hekate run "add OAuth login"',
      );
    }
    if (args.single && args.epic === undefined)
      throw badInput("--single takes the task's text", 'as in hekate run --single "fix the typo in the footer"');
    if (args.complexity !== undefined && !args.single)
      throw badInput("--complexity is for --single, since a plan rates each task", "add --single, or leave it out");
    const single = args.single
      ? { complexity: readFlag("complexity", args.complexity, v.optional(complexity), "3") }
      : undefined;
    const plan = args.plan === undefined ? undefined : readPlanFile(args.plan);
    const settings = {
      check: args.check,
      base: args.base,
      ...readBudgets(args),
      allowRed: args["allow-red"],
      on: readDestination(args.on),
    };
    const { id, branch, forWorker, repeated, remarks } = await (args.beads === undefined
      ? start(context, { ...settings, request: args.epic, plan, single })
      : startBeadsIssue(context, { ...settings, issue: args.beads }));
    narrate.log(repeated ? `This epic is already open as ${id}.` : `Started ${id}, on the branch ${branch}.`);
    for (const remark of remarks) narrate.log(remark);
    const isRefused = forWorker && sayWhoHasIt(await findOwner(context, { epic: id }));
    if (!args.detach) return follow(context, id, args.json);
    report(args.json, await readEpic(context, { epic: id }), id);
    return isRefused ? EXIT.needsPerson : EXIT.done;
  },
});

const canWrite = (path: string) =>
  path && existsSync(dirname(path)) && !statSync(path, { throwIfNoEntry: false })?.isDirectory();

export const planCommand = command({
  summary: "Plan an epic without running it",
  examples: ['hekate plan "add OAuth login" --out plan.yaml'],
  args: {
    epic: { type: "positional", required: true, valueHint: '"<epic>"', description: "What to build" },
    out: { type: "string", valueHint: "FILE", description: "Write the plan here, as JSON or YAML by its extension" },
    ...jsonFlag,
  },
  async run({ epic, out, json }, context) {
    // Checked now, before the planner has been paid.
    if (out !== undefined && !canWrite(out))
      throw badInput(`cannot write the plan to ${out}`, "name a file in a folder that exists");
    const { plan: draft, estimate } = await plan(context, { request: epic });
    narrate.log(estimate);
    if (out) {
      writeFileSync(out, planText(draft, out));
      narrate.log(`Wrote ${count(draft.tasks.length, "task")}. Run them with: hekate run --plan ${shellQuote(out)}`);
    }
    if (!out || json) printJson(draft);
  },
});

const STARTS_AFTER: Record<string, string> = {
  paused: "It starts after hekate resume",
  proposed: "It starts after hekate approve",
};

export const addCommand = command({
  summary: "Add one task to a running or finished epic",
  examples: ['hekate add oauth "log each failed login"', 'hekate add "document the routes" --after routes --kind docs'],
  args: {
    ...epicArgument,
    task: { type: "positional", required: false, valueHint: '"<task>"', description: "What to do" },
    after: { type: "string", valueHint: "TASK", description: "Start after these tasks, separated by commas" },
    complexity: { type: "string", valueHint: "N", description: "From 1 to 10; by default 5" },
    kind: {
      type: "enum",
      options: [...TASK_KINDS],
      default: "feature",
      description: "The kind of work; by default feature",
    },
    ...jsonFlag,
  },
  async run(args, context) {
    const { id, remarks, epic } = await add(context, {
      epic: args.epic,
      text: args.task,
      after: args.after?.split(","),
      complexity: readFlag("complexity", args.complexity, v.optional(complexity), "3"),
      kind: args.kind,
    });
    for (const remark of remarks) narrate.warn(remark);
    await reportWithHint(
      context,
      args.json,
      epic,
      `Added ${id}. ${STARTS_AFTER[epic.status] ?? "Follow it with hekate wait"} ${epic.id}.`,
    );
  },
});

export const reviseCommand = command({
  summary: "Have the planner change the tasks that have not started, or split one that is too hard",
  examples: ['hekate revise oauth "keep sessions in Redis, not in memory"', "hekate revise oauth --split tokens"],
  args: {
    ...epicArgument,
    change: { type: "positional", required: false, valueHint: '"<change>"', description: "What should be different" },
    split: { type: "string", valueHint: "TASK", description: "Split this task for the providers that are not out" },
    ...detachFlag,
    ...jsonFlag,
  },
  async run({ epic: id, change, split, detach, json }, context) {
    const { epic, news } = await revise(context, { epic: id, change, split, detach });
    report(json, epic, news ?? `The change is noted, and waits for the planner. See hekate status ${epic.id}.`);
    return news === undefined && !detach ? EXIT.needsPerson : EXIT.done;
  },
});
