import * as v from "valibot";
import { briefFrom, requestContextOf } from "../planning/context.ts";
import { requireText } from "../planning/create-epic.ts";
import { describePlan } from "../planning/estimate.ts";
import { rootMentions } from "../planning/mentions.ts";
import { draftPlan } from "../planning/planner.ts";
import { runPreflight } from "../planning/preflight.ts";
import { resolveRecipe } from "../planning/project-config.ts";
import { HekateError } from "../system/errors.ts";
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

    const brief = briefFrom(requestContext, answer.value.brief) || undefined;
    return { plan: { ...answer.value, brief }, estimate: describePlan(db, answer.value.tasks, preflight.providers) };
  },
});
