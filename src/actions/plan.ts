import * as v from "valibot";
import { requestContextOf, withBrief } from "../planning/context.ts";
import { requireText } from "../planning/create-epic.ts";
import { describeAssumptions, describePlan } from "../planning/estimate.ts";
import { rootMentions } from "../planning/mentions.ts";
import { draftPlan } from "../planning/planner.ts";
import { runPreflight } from "../planning/preflight.ts";
import { resolveRecipe } from "../planning/project-config.ts";
import { EXIT, HekateError } from "../system/errors.ts";
import { action } from "./action.ts";

/** Asks the planner, and starts nothing. */
export const plan = action({
  input: { request: v.string() },
  async run(context, input) {
    requireText(input.request);
    const { db, config, cwd, progress } = context;
    const preflight = await runPreflight(config, cwd, undefined);
    progress?.log("Planning…");
    const request = rootMentions(input.request, cwd, preflight.repo);
    const providers = preflight.providers.map(({ name }) => name);
    const requestContext = await requestContextOf(config, { ...preflight, request, providers });
    for (const remark of requestContext.remarks) progress?.warn(remark);
    const { recipe } = await resolveRecipe(preflight.repo, preflight.base);
    const answer = await draftPlan(db, config, { ...preflight, recipe, request, requestContext });
    if (answer.kind !== "answered")
      throw new HekateError(`there is no plan: ${answer.reason}`, { hint: "see hekate providers, and try again" });

    if ("question" in answer.value) {
      const hint = "plan again, with the answer in the epic's text";
      throw new HekateError(`the planner asks: ${answer.value.question}`, { hint, exitCode: EXIT.needsPerson });
    }
    const draft = withBrief(requestContext, answer.value);
    const estimate = [describePlan(db, draft.tasks, preflight.providers), ...describeAssumptions(draft)].join("\n");
    return { plan: draft, estimate };
  },
});
