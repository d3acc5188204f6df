// Prometheus text. Counters come from the `tallies` and `usage` tables, which are never pruned, so they never fall.

import { type Metric, type MetricType, Registry } from "@prometheus-io/client";
import type { Config } from "../config/config.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersUsed, spendOf } from "../providers/usage.ts";
import { BUCKETS, type CountedKind, type Counter, countersOf } from "../store/counters.ts";
import type { Db } from "../store/database.ts";
import { epicsToRun } from "../tasks/epics.ts";
import { statusOf, tasksOf } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import { costView } from "./status.ts";

type Labels = Record<string, string>;
type Sample = { labels: Labels; value: number; metricName?: string };
type Family = { name: string; type: MetricType; help: string; values: Sample[] };

const family =
  (type: MetricType) =>
  (name: string, help: string, values: Sample[]): Family => ({ name: `hekate_${name}`, type, help, values });
const counter = family("counter");
const gauge = family("gauge");

const sample = (value: number, labels: Labels = {}): Sample => ({ labels, value });
const countOf = (counters: Counter[]) => counters.reduce((sum, { count }) => sum + count, 0);

/** Groups the counters by the labels in `kept`. With no labels there is always one group, so that a zero is shown. */
function grouped(counters: Counter[], kept: string[]): [Labels, Counter[]][] {
  if (kept.length === 0) return [[{}, counters]];
  const labelsOf = ({ labels }: Counter) => Object.fromEntries(kept.map((name) => [name, labels[name] ?? ""]));
  const groups = Map.groupBy(counters, (each) => JSON.stringify(labelsOf(each)));
  return [...groups].map(([key, group]) => [JSON.parse(key), group]);
}

function histogram(name: string, help: string, counters: Counter[], ...kept: string[]): Family {
  const values = grouped(counters, kept).flatMap(([labels, group]) => {
    const part = (suffix: string, value: number, more: Labels = {}) => ({
      ...sample(value, { ...labels, ...more }),
      metricName: `hekate_${name}_${suffix}`,
    });
    const within = (bound: number) => countOf(group.filter((each) => Number(each.labels.le) <= bound));
    const seconds = group.reduce((total, { sum }) => total + sum, 0);
    return [
      ...BUCKETS.map((bound) => part("bucket", within(bound), { le: String(bound) })),
      part("bucket", countOf(group), { le: "+Inf" }),
      part("sum", Number(seconds.toFixed(3))),
      part("count", countOf(group)),
    ];
  });
  return family("histogram")(name, help, values);
}

function history(db: Db): Family[] {
  const of = (kind: CountedKind) => countersOf(db, kind);
  const counts = (kind: CountedKind, ...kept: string[]) =>
    grouped(of(kind), kept).map(([labels, group]) => sample(countOf(group), labels));
  const endings = (["complete", "failed", "cancelled"] as const).map((outcome) =>
    sample(countOf(of(`epic_${outcome}`)), { outcome }),
  );
  const hits = of("task_verified").filter(({ labels }) => labels.prefetch_hit === "true");
  const attempts = counts("attempt_ended", "provider", "complexity", "outcome");
  return [
    counter("agent_tasks_total", "Attempts at tasks, by how they ended.", attempts),
    counter("epics_total", "Epics, by how they ended.", endings),
    counter("reviews_total", "Reviews by a model.", counts("review_done", "provider", "verdict")),
    counter("provider_faults_total", "Times that a provider went out.", counts("provider_out", "provider", "state")),
    counter("lessons_learned_total", "Lessons learned.", counts("lesson_learned")),
    counter("lesson_hits_total", "Lessons given to an agent.", counts("lesson_given")),
    counter("lesson_helps_total", "Lessons after which the failing command passed.", counts("lesson_helped")),
    counter("prefetches_total", "Verifications begun while the agent still worked.", counts("prefetch_started")),
    counter("prefetch_hits_total", "Verifications that a prefetch had already begun.", [sample(countOf(hits))]),
    counter("verifications_total", "Verifications of a task's result.", counts("task_verified")),
    counter("guard_denials_total", "Tool calls that the guard denied.", counts("guard_denied", "rule")),
    histogram("attempt_duration_seconds", "How long agents worked.", of("attempt_ended"), "provider"),
    histogram("spawn_duration_seconds", "From a claim to a running agent.", of("agent_started")),
    histogram("planning_duration_seconds", "How long the planner took.", of("epic_planned")),
    histogram("check_duration_seconds", "How long checks ran.", of("check_ran")),
    histogram("review_duration_seconds", "How long reviews took.", of("review_done")),
  ];
}

function spending(db: Db, config: Config): Family[] {
  const names = new Set([...config.providers.map(({ name }) => name), ...providersUsed(db)]);
  const spends = [...names].map((provider) => ({ provider, ...costView(spendOf(db, "provider", provider)) }));
  const dollars = (field: "cost_usd" | "flat_rate_usd" | "claude_api_usd") =>
    spends.map((spend) => sample(spend[field], { provider: spend.provider }));
  const tokens = spends.flatMap(({ provider, tokens }) =>
    Object.entries(tokens).map(([kind, n]) => sample(n, { provider, kind })),
  );
  return [
    counter("tokens_total", "Tokens used by agents, planners and reviewers.", tokens),
    counter("cost_usd_total", "Money spent.", dollars("cost_usd")),
    counter("flat_rate_usd_total", "What flat-rate plans covered, at API prices.", dollars("flat_rate_usd")),
    counter("claude_api_usd_total", "What the same tokens would have cost on Claude's API.", dollars("claude_api_usd")),
  ];
}

function currentState(db: Db, config: Config): Family[] {
  const workers = allWorkers(db);
  const providers = config.providers.map((each) => ({ provider: each.name, ...availabilityOf(db, each) }));
  const agentsOn = (name: string) => workers.filter(({ provider }) => provider === name).length;
  const running = providers.map(({ provider }) => sample(agentsOn(provider), { provider }));
  const up = providers.map(({ provider, error }) => sample(error ? 0 : 1, { provider }));
  const quotas = providers.flatMap(({ provider, quota }) => (quota ? [{ provider, ...quota }] : []));
  const remaining = quotas.map(({ provider, used, limit }) => sample(Math.max(0, limit - used), { provider }));
  const limits = quotas.map(({ provider, limit, unit }) => sample(limit, { provider, unit }));
  const open = epicsToRun(db).flatMap(({ id }) => tasksOf(db, id).map(statusOf));
  const statuses = ["pending", "in_progress", "complete", "failed", "skipped"];
  const tasks = statuses.map((status) => sample(open.filter((own) => own === status).length, { status }));
  return [
    gauge("active_agents", "Agents that are running.", running),
    gauge("provider_up", "1 if the provider can take a prompt now.", up),
    gauge("provider_quota_remaining", "What is left of the quota's window, in the unit of its limit.", remaining),
    gauge("provider_quota_limit", "The quota of one window.", limits),
    gauge("tasks", "Tasks of the open epics.", tasks),
  ];
}

export function metricsText(db: Db, config: Config): Promise<string> {
  const registry = new Registry();
  const families = db.transaction(() => [...history(db), ...spending(db, config), ...currentState(db, config)])();
  // The library's own classes count in memory, and cannot be given totals. A registry needs only a name and `get`.
  for (const each of families) registry.registerMetric({ name: each.name, get: () => each } as unknown as Metric);
  return registry.metrics();
}
