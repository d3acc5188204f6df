// An epic's report as data: what needs a look, then what each task did, how it was verified and what it cost.

import * as v from "valibot";
import { describeShare } from "../providers/window-share.ts";
import type { Db } from "../store/database.ts";
import { eventsOfEpic } from "../store/events.ts";
import { formatDuration } from "../system/clock.ts";
import { count, dollars } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { inDependencyOrder } from "../tasks/graph.ts";
import { type Task, tasksOf } from "../tasks/tasks.ts";
import { changesOf, concernsIn } from "./changes.ts";
import { recordedConcerns } from "./concerns.ts";
import { type EpicView, epicView } from "./status.ts";

const reviewSchema = v.object({
  provider: v.fallback(v.string(), "a model"),
  verdict: v.fallback(v.string(), "unsure"),
  confidence: v.fallback(v.nullable(v.number()), null),
  findings: v.fallback(v.array(v.string()), []),
});
type Review = v.InferOutput<typeof reviewSchema>;

function verificationOf(task: Task, reviews: Review[]): string {
  if (task.state !== "landed") return "not landed";
  if (!task.landedAs) return "changed nothing";
  const verdicts = reviews.map(
    ({ provider, verdict, confidence }) =>
      `${verdict} by ${provider}${confidence === null ? "" : ` (${Math.round(confidence * 100)}%)`}`,
  );
  return [
    task.checked ? `check passed${task.covered === false ? ", but no test sees its files" : ""}` : "unchecked",
    ...(verdicts.length > 0 ? [`review: ${verdicts.join(", then ")}`] : []),
    ...(task.approvedTree ? ["approved by a person"] : []),
  ].join("; ");
}

export async function buildReport(db: Db, epic: Epic) {
  const { tasks: taskViews, ...view } = epicView(db, epic);
  const views = new Map(taskViews.map((task) => [task.id, task]));
  const tasks = inDependencyOrder(tasksOf(db, epic.id));
  const reviewed = Map.groupBy(eventsOfEpic(db, epic.id, "review_done"), ({ task }) => task);
  const changes = await changesOf(epic, tasks);
  const gone = { kind: "note", text: "Git no longer has this epic's commits, so its changes are not listed." };

  return {
    ...view,
    checks: [...epic.recipe.checks.map(({ run }) => run), ...(epic.recipe.finalCheck ? [epic.recipe.finalCheck] : [])],
    needs_a_look: [
      ...recordedConcerns(db, epic, tasks, { ...view, tasks: taskViews }),
      ...(changes ? await concernsIn(epic, changes) : [gone]),
    ],
    tasks: tasks.flatMap((task) => {
      const reviews = (reviewed.get(task.id) ?? []).map(({ data }) => v.parse(reviewSchema, data));
      const own = views.get(task.id);
      const files = changes?.get(task.landedAs ?? "") ?? [];
      const more = { key: task.key, summary: task.summary, verified: verificationOf(task, reviews), reviews, files };
      return own ? [{ ...own, ...more }] : [];
    }),
  };
}
export type EpicReport = Awaited<ReturnType<typeof buildReport>>;

type Cost = Pick<EpicView, "cost_usd" | "flat_rate_usd" | "claude_api_usd" | "cost_estimated" | "providers">;

export function costSentence({ cost_usd, flat_rate_usd, claude_api_usd, cost_estimated, providers }: Cost): string {
  const flat = flat_rate_usd > 0 ? `, and ${dollars(flat_rate_usd)} covered by flat-rate plans` : "";
  const comparison = claude_api_usd > 0 ? ` The same tokens on Claude's API: ${dollars(claude_api_usd)}.` : "";
  const windows = providers.flatMap(({ name, window_share }) =>
    window_share === null ? [] : ` On ${name}, that was ${describeShare(window_share)}.`,
  );
  const caveat = cost_estimated ? " That is an estimate, since a provider reported no token counts." : "";
  return `${dollars(cost_usd)} spent${flat}.${caveat}${windows.join("")}${comparison}`;
}

/** The words that follow the epic's name in a sentence. */
export const statusPhrase = ({ status }: EpicReport) => (status === "failed" ? "has failed" : `is ${status}`);

export function outcomeSentence({ tasks, created_at, ended_at }: EpicReport): string {
  const landed = tasks.filter(({ status }) => status === "complete").length;
  const took = ended_at ? ` in ${formatDuration(Date.parse(ended_at) - Date.parse(created_at))}` : " so far";
  const files = tasks.flatMap((task) => task.files);
  return `${landed} of ${count(tasks.length, "task")} landed${took}${files.length > 0 ? `: ${sizeOf(files)}` : ""}.`;
}

export function sizeOf(files: EpicReport["tasks"][number]["files"]): string {
  const sum = (field: "added" | "removed") => files.reduce((total, file) => total + file[field], 0);
  return `${count(new Set(files.map(({ path }) => path)).size, "file")}, +${sum("added")} -${sum("removed")}`;
}

/** Its attempts in order, such as "deepseek (exhausted) → glm". */
export function routeOf({ attempts }: Pick<EpicView["tasks"][number], "attempts">): string {
  const steps = attempts.map(({ provider: name, model, outcome }) => {
    const provider =
      name === "claude" || attempts.some((other) => other.provider === name && other.model !== model)
        ? `${name} ${model}`
        : name;
    if (outcome === null || outcome === "landed" || outcome === "finished") return provider;
    return `${provider} (${outcome.replaceAll("_", " ")})`;
  });
  return steps.join(" → ");
}
