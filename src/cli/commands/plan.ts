import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { openHome } from "../../actions/context.ts";
import { briefFrom, requestContextOf } from "../../planning/context.ts";
import { requireText } from "../../planning/create-epic.ts";
import { describePlan } from "../../planning/estimate.ts";
import { rootMentions } from "../../planning/mentions.ts";
import { planText } from "../../planning/plan-file.ts";
import { draftPlan } from "../../planning/planner.ts";
import { runPreflight } from "../../planning/preflight.ts";
import { badInput, HekateError } from "../../system/errors.ts";
import { count, shellQuote } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, printJson } from "../output.ts";

export default command({
  summary: "Plan an epic without running it",
  examples: ['hekate plan "add OAuth login" --out plan.yaml'],
  args: {
    epic: { type: "positional", required: true, valueHint: '"<epic>"', description: "What to build" },
    out: { type: "string", valueHint: "FILE", description: "Write the plan here, as JSON or YAML by its extension" },
    ...jsonFlag,
  },
  async run({ epic: typed, out, json }) {
    requireText(typed);
    // Found out now, before the planner has been paid.
    if (
      out !== undefined &&
      (!out || !existsSync(dirname(out)) || statSync(out, { throwIfNoEntry: false })?.isDirectory())
    ) {
      throw badInput(`cannot write the plan to ${out}`, "name a file in a folder that exists");
    }
    const { db, config } = openHome();
    const ground = await runPreflight(config, process.cwd(), undefined);
    narrate.log("Planning…");
    const request = rootMentions(typed, process.cwd(), ground.repo);
    const providers = ground.providers.map(({ name }) => name);
    const requestContext = await requestContextOf(config, { ...ground, request, providers });
    for (const remark of requestContext.remarks) narrate.warn(remark);
    const answer = await draftPlan(db, config, { ...ground, request, requestContext });
    if (answer.kind !== "answered")
      throw new HekateError(`there is no plan: ${answer.reason}`, { hint: "see hekate providers, and try again" });

    const plan = { ...answer.value, brief: briefFrom(requestContext, answer.value.brief) || undefined };
    narrate.log(describePlan(db, plan.tasks, ground.providers));
    if (out) {
      writeFileSync(out, planText(plan, out));
      narrate.log(`Wrote ${count(plan.tasks.length, "task")}. Run them with: hekate run --plan ${shellQuote(out)}`);
    }
    if (!out || json) printJson(plan);
  },
});
