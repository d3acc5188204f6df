import { existsSync } from "node:fs";
import { openHome } from "../../actions/context.ts";
import { startFromBeads } from "../../beads-sync/import.ts";
import { type CreateEpicInput, startEpic } from "../../planning/create-epic.ts";
import { readPlanFile } from "../../planning/plan-file.ts";
import { epicView } from "../../reporting/status.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import type { Db } from "../../store/database.ts";
import { badInput } from "../../system/errors.ts";
import { shellQuote } from "../../system/text.ts";
import { epicWithId, getEpic } from "../../tasks/epics.ts";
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
  async run(args) {
    if ([args.epic, args.plan, args.beads].filter((source) => source !== undefined).length !== 1) {
      throw badInput(
        "hekate run takes exactly one of an epic's text, --plan and --beads",
        'as in hekate run "add OAuth login"',
      );
    }
    const order: CreateEpicInput = {
      cwd: process.cwd(),
      request: args.epic ?? "",
      plan: args.plan === undefined ? undefined : readPlanFile(args.plan),
      check: args.check,
      base: args.base,
      budget: readBudget(args.budget),
      allowRed: args["allow-red"],
    };
    const home = openHome();
    const { db, config } = home;
    refuseMistakenText(db, order.request);
    const { epic, repeated, remarks } = await (args.beads === undefined
      ? startEpic(db, config, order)
      : startFromBeads(db, config, order, args.beads));
    narrate.log(
      repeated ? `This epic is already open as ${epic.id}.` : `Started ${epic.id}, on the branch ${epic.branch}.`,
    );
    for (const remark of remarks) narrate.log(remark);
    if (!args.detach) return follow(home, epic.id, args.json);
    await reconcile(db, config);
    return report(args.json, epicView(db, getEpic(db, epic.id)), epic.id);
  },
});

/** The planner would make something of either of these, and agents would be paid to build it. */
function refuseMistakenText(db: Db, text: string): void {
  if (/\.(json|ya?ml)$/i.test(text) && existsSync(text)) {
    throw badInput(
      `${text} is a file, and not the text of an epic; nothing was started`,
      `hekate run --plan ${shellQuote(text)}`,
    );
  }
  if (epicWithId(db, text)) {
    throw badInput(`${text} is an epic already; nothing was started`, `hekate status ${text} says what it waits for`);
  }
}
