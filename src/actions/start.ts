import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as v from "valibot";
import { complexity, destination, number } from "../config/values.ts";
import { type Started, startEpic } from "../planning/create-epic.ts";
import { badInput } from "../system/errors.ts";
import { shellQuote } from "../system/text.ts";
import { epicWithId } from "../tasks/epics.ts";
import { readPlan } from "../tasks/plan.ts";
import { isUngranted } from "../tasks/ungranted.ts";
import { action, type Context, option, optionalText } from "./action.ts";

const agents = {
  message: "an agent cannot start an epic",
  hint: "finish the task, and name the further work in its note",
};

const settings = {
  check: optionalText,
  base: optionalText,
  budget: v.optional(number(0)),
  flatRateBudget: v.optional(number(0)),
  allowRed: option,
  on: v.optional(destination),
};

const summarise = ({ epic, repeated, remarks }: Started) => ({
  id: epic.id,
  branch: epic.branch,
  forWorker: isUngranted(epic),
  repeated,
  remarks,
});

/** Records an epic, from its text or from a plan. Its work starts at the next reconcile. */
export const start = action({
  input: {
    ...settings,
    request: v.optional(v.string(), ""),
    plan: v.optional(v.unknown()),
    single: v.optional(v.strictObject({ complexity: v.optional(complexity) })),
    /** The Claude Code session that asked, which is told the epic's news. */
    session: v.optional(v.strictObject({ sessionId: v.string(), transcript: v.nullable(v.string()) })),
  },
  agents,
  async run(context, { session, ...input }) {
    refuseMistakenText(context, input.request);
    const plan = input.plan === undefined ? undefined : readPlan(input.plan, { name: "the plan" });
    const order = { ...input, plan, cwd: context.cwd, extra: session ?? {} };
    return summarise(await startEpic(context.db, context.config, order));
  },
});

export const startBeadsIssue = action({
  input: { ...settings, issue: v.string() },
  agents,
  async run({ db, config, cwd }, { issue, ...input }) {
    if (input.on !== undefined && input.on !== "here")
      throw badInput("a Beads epic stays with its issues, on this machine; nothing was started", "leave out --on");
    // The prompt hook also loads this file, and has no use for Beads.
    const { startFromBeads } = await import("../beads-sync/import.ts");
    return summarise(await startFromBeads(db, config, { ...input, cwd, request: "", on: "here" }, issue));
  },
});

/** A file name or an epic's id is a typing mistake. The planner would plan it anyway, and agents would be paid for it. */
function refuseMistakenText({ db, cwd }: Context, text: string): void {
  if (/\.(json|ya?ml)$/i.test(text) && existsSync(resolve(cwd, text))) {
    throw badInput(
      `${text} is a file, and not the text of an epic; nothing was started`,
      `hekate run --plan ${shellQuote(text)}`,
    );
  }
  if (epicWithId(db, text)) {
    throw badInput(`${text} is an epic already; nothing was started`, `hekate status ${text} says what it waits for`);
  }
}
