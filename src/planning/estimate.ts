import type { Provider } from "../config/providers.ts";
import { availabilityOf, describeProviderError } from "../providers/availability.ts";
import { windowSharePerUsd } from "../providers/usage.ts";
import { describeShare } from "../providers/window-share.ts";
import { forecast } from "../routing/forecast.ts";
import { featuresOf, loadRoutingHistory } from "../routing/history.ts";
import { chooseProvider } from "../routing/router.ts";
import type { Db } from "../store/database.ts";
import { count, dollars, listSome, oneLine } from "../system/text.ts";
import type { Plan, PlanTask } from "../tasks/plan.ts";
import type { Task } from "../tasks/tasks.ts";

const MAX_LISTED = 20;

type TaskEstimate = { task: PlanTask; provider: Provider; model: string; usd: number; prompts: number };

/** A stored task in the form that a plan uses. */
export function asPlanned(task: Task): PlanTask {
  const { key: id, title, description, complexity, kind, files, acceptance, pin } = task;
  const depends_on = task.dependsOn.map((other) => other.slice(task.epicId.length + 1));
  return { id, title, description, complexity, kind, files, acceptance, depends_on, provider: pin ?? undefined };
}

/** Lists the tasks with the first provider of each, and estimates their cost and their use of each quota. */
export function describePlan(db: Db, tasks: PlanTask[], providers: Provider[], epicId = ""): string {
  const history = loadRoutingHistory(db);
  const estimates = tasks.flatMap((task): TaskEstimate[] => {
    const features = featuresOf(task);
    const name = task.provider ?? chooseProvider(features, providers, history, `${epicId}.${task.id}`)?.provider.name;
    const found = forecast(features, providers, history).find(({ provider }) => provider.name === name);
    // A first attempt that does not land costs one more prompt.
    return found
      ? [{ task, provider: found.provider, model: found.model, usd: found.usd, prompts: 2 - found.chance }]
      : [];
  });
  const listed = estimates.slice(0, MAX_LISTED).map(({ task, provider, model }) => {
    const after = task.depends_on.length > 0 ? `, after ${listSome(task.depends_on)}` : "";
    const where = provider.ladder.length > 1 ? `${provider.name} ${model}` : provider.name;
    const files = task.files.length > 0 ? ` Files: ${listSome(task.files, 4)}.` : "";
    const what = `${task.description === task.title ? "" : oneLine(task.description, 200)}${files}`.trim();
    return `- ${task.id}: ${task.title} (${where}, complexity ${task.complexity}${after})${what && `\n  ${what}`}`;
  });
  const paid = estimates.filter(({ provider }) => !provider.flatRate);
  return [
    ...listed,
    ...(estimates.length > listed.length ? [`- and ${estimates.length - listed.length} more`] : []),
    `Estimate, without reviews: about ${dollars(sum(paid, "usd"))}.`,
    ...[...Map.groupBy(estimates, ({ provider }) => provider)].map(
      ([provider, own]) => `- ${useOf(db, provider, own)}`,
    ),
  ].join("\n");
}

export const describeAssumptions = ({ assumptions = [] }: Pick<Plan, "assumptions">) =>
  assumptions.map((assumption) => `Assumed: ${oneLine(assumption, 500)}`);

const sum = (estimates: TaskEstimate[], field: "usd" | "prompts") =>
  estimates.reduce((total, estimate) => total + estimate[field], 0);

function useOf(db: Db, provider: Provider, estimates: TaskEstimate[]): string {
  const usd = sum(estimates, "usd");
  const prompts = Math.round(sum(estimates, "prompts"));
  const perUsd = windowSharePerUsd(db, provider.name);
  const onPlan = perUsd ? describeShare(usd * perUsd) : "on your plan";
  const cost = provider.flatRate ? `${onPlan} (${dollars(usd)} at API prices)` : dollars(usd);
  const parts = [`${provider.name}: about ${count(prompts, "prompt")}, ${cost}`];
  const { quota, error } = availabilityOf(db, provider);
  if (quota) {
    const left = Math.max(0, quota.limit - quota.used);
    const needed = quota.unit === "prompts" ? prompts : quota.unit === "usd" ? usd : 0;
    const short = needed > left ? ", so some work will move or wait" : "";
    parts.push(`quota left: ${Number(left.toFixed(2))} of ${quota.limit} ${quota.unit}${short}`);
  }
  return [...parts, ...(error ? [describeProviderError(provider.name, error)] : [])].join("; ");
}
