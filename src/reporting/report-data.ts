// An epic's report as data: what needs a look, then what each task did, how it was verified and what it cost.

import * as v from "valibot";
import { describeShare } from "../providers/window-share.ts";
import type { Db } from "../store/database.ts";
import { eventsOfEpic, type PublishedEvent } from "../store/events.ts";
import { formatDuration } from "../system/clock.ts";
import { count, dollars, listSome } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { inDependencyOrder } from "../tasks/graph.ts";
import { type Task, tasksOf } from "../tasks/tasks.ts";
import { type Concern, changesOf, concernsIn } from "./changes.ts";
import { gapsInCheck, remarksOn } from "./report-remarks.ts";
import { type EpicView, epicView } from "./status.ts";

const texts = v.fallback(v.array(v.string()), []);
const reviewSchema = v.object({
  provider: v.fallback(v.string(), "a model"),
  verdict: v.fallback(v.string(), "unsure"),
  confidence: v.fallback(v.nullable(v.number()), null),
  findings: texts,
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

function concernsOf(epic: Epic, tasks: Task[], eventsOf: (task: Task, type: string) => PublishedEvent[]): Concern[] {
  const ofTask = (task: Task): Concern[] => {
    const { key, state, reason, notes } = task;
    // Read from all the events, because a later one leaves out the flags that were approved meanwhile.
    const flags = [...new Set(eventsOf(task, "task_flagged").flatMap(({ data }) => v.parse(texts, data.reasons)))];
    return [
      ...(state === "failed" ? [{ kind: "failed", text: `\`${key}\` failed: ${reason}` }] : []),
      ...(state === "skipped" ? [{ kind: "skipped", text: `\`${key}\` was skipped.` }] : []),
      ...(state === "asking" || state === "held" ? [{ kind: "waiting", text: `\`${key}\` ${reason}` }] : []),
      ...(state === "landed" ? flags : []).map((flag) => ({
        kind: "flagged",
        text: `\`${key}\` was flagged: ${flag}`,
      })),
      ...notes
        .filter((note) => !epic.notes.includes(note))
        .map((note) => ({ kind: "note", text: `\`${key}\`: ${note}` })),
    ];
  };
  const unchecked = tasks.filter(({ landedAs, checked }) => landedAs && !checked).map(({ key }) => `\`${key}\``);
  const ownFailure = epic.status === "failed" && !tasks.some(({ state }) => state === "failed");
  return [
    ...(ownFailure ? [{ kind: "failed", text: `The epic failed: ${epic.reason}` }] : []),
    ...epic.unmet.map((text) => ({ kind: "unmet", text: `Unmet requirement: ${text}` })),
    ...tasks.flatMap(ofTask),
    ...(unchecked.length > 0 ? [{ kind: "unchecked", text: `Landed unchecked: ${listSome(unchecked, 10)}.` }] : []),
    ...epic.notes.filter((note) => !epic.recipe.dropped?.includes(note)).map((text) => ({ kind: "note", text })),
  ];
}

export async function buildReport(db: Db, epic: Epic) {
  const { tasks: taskViews, ...view } = epicView(db, epic);
  const views = new Map(taskViews.map((task) => [task.id, task]));
  const tasks = inDependencyOrder(tasksOf(db, epic.id));
  const logged = eventsOfEpic(db, epic.id, "review_done", "task_flagged");
  const events = Map.groupBy(logged, ({ task, type }) => `${task} ${type}`);
  const eventsOf = (task: Task, type: string) => events.get(`${task.id} ${type}`) ?? [];
  const changes = await changesOf(epic, tasks);
  const gone = { kind: "note", text: "Git no longer has this epic's commits, so its changes are not listed." };

  return {
    ...view,
    checks: [...epic.recipe.checks.map(({ run }) => run), ...(epic.recipe.finalCheck ? [epic.recipe.finalCheck] : [])],
    needs_a_look: [
      ...gapsInCheck({ ...view, tasks: taskViews }),
      ...concernsOf(epic, tasks, eventsOf),
      ...remarksOn({ ...view, tasks: taskViews }),
      ...(changes ? await concernsIn(epic, changes) : [gone]),
    ],
    tasks: tasks.flatMap((task) => {
      const reviews = eventsOf(task, "review_done").map(({ data }) => v.parse(reviewSchema, data));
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
