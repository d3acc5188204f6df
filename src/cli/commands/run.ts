import { start, startBeadsIssue } from "../../actions/start.ts";
import { readEpic } from "../../actions/status.ts";
import { readPlanFile } from "../../planning/plan-file.ts";
import { badInput } from "../../system/errors.ts";
import { budgetFlag, readBudget } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { follow } from "../follow.ts";
import { narrate, report } from "../output.ts";

export default command({
  summary: "Plan an epic and run it, or run a plan",
  examples: [
    'hekate run "add OAuth login"',
    'hekate run --plan plan.yaml --check "npm test" --budget 5',
    "hekate run --beads app-42 --detach",
  ],
  args: {
    epic: { type: "positional", required: false, valueHint: '"<epic>"', description: "What to build" },
    plan: { type: "string", valueHint: "FILE", description: "Run this plan, JSON or YAML, without a planner" },
    beads: { type: "string", valueHint: "ID", description: "Run this Beads epic or issue" },
    detach: { type: "boolean", description: "Print the epic's id at once, and do not follow it" },
    check: { type: "string", valueHint: "CMD", description: "The command that must pass before a task lands" },
    base: { type: "string", valueHint: "REF", description: "Start from this commit; by default HEAD" },
    ...budgetFlag,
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
    const plan = args.plan === undefined ? undefined : readPlanFile(args.plan);
    const settings = {
      check: args.check,
      base: args.base,
      budget: readBudget(args.budget),
      allowRed: args["allow-red"],
    };
    const { id, branch, repeated, remarks } = await (args.beads === undefined
      ? start(context, { ...settings, request: args.epic, plan })
      : startBeadsIssue(context, { ...settings, issue: args.beads }));
    narrate.log(repeated ? `This epic is already open as ${id}.` : `Started ${id}, on the branch ${branch}.`);
    for (const remark of remarks) narrate.log(remark);
    if (!args.detach) return follow(context, id, args.json);
    return report(args.json, await readEpic(context, { epic: id }), id);
  },
});
