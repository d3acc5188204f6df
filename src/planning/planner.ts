import * as v from "valibot";
import { type Answer, ask, type Form, type Question } from "../agents/ask-json.ts";
import type { Config } from "../config/config.ts";
import { listPriceOf } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import { onRung } from "../config/providers.ts";
import type { Repository } from "../git/repository.ts";
import { mayServe } from "../providers/repo-access.ts";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";
import { requireRoutable } from "../tasks/add.ts";
import type { Epic } from "../tasks/epics.ts";
import { logPath, streamLogger } from "../tasks/log.ts";
import { type Plan, type PlanTask, planSchema, planTaskSchema, readPlan } from "../tasks/plan.ts";
import { leaseWorktree } from "../worktrees/pool.ts";
import { resetWorktree } from "../worktrees/prepare.ts";
import { askEndpoint, plannerEndpoint } from "./endpoint.ts";
import type { PlanSubject } from "./prompt.ts";
import { PLAN_FORM_SCHEMA, plannerPrompt } from "./prompt.ts";

export type PlanRequest = PlanSubject & {
  /** For a revision: the tasks that stay, and whether an answer with no tasks is valid. */
  existing?: PlanTask[];
  mayBeEmpty?: boolean;
  /** Where it is billed and logged, when it is for an epic. */
  run?: Partial<Pick<Question<Plan>, "account" | "searchPath" | "onStart" | "onLine">>;
};

/** The planner may ask the user something in place of planning. */
type Draft = Plan | { question: string };

export async function draftPlan(db: Db, config: Config, input: PlanRequest): Promise<Answer<Draft>> {
  return askPlanner(db, config, input, { prompt: await plannerPrompt(input), form: planForm(input) });
}

/** Puts a question to the planner. If one provider is out, the next is asked. */
export async function askPlanner<Value>(
  db: Db,
  config: Config,
  input: Repository & Pick<PlanRequest, "providers" | "run" | "cwd">,
  { prompt, form }: Pick<Question<Value>, "prompt" | "form">,
): Promise<Answer<Value>> {
  const { repo, providers, run } = input;
  const endpoint = plannerEndpoint(config);
  // No failover from an endpoint: the user chose it, perhaps to spare their subscription.
  if (endpoint && mayServe(config, endpoint.name, input)) {
    const account = { ...run?.account, role: "planner" };
    return askEndpoint(db, endpoint, { prompt, form, account, timeoutMs: config.agents.stall });
  }

  const question = {
    account: {},
    ...run,
    role: "planner",
    access: "read",
    cwd: input.cwd ?? repo,
    checkout: repo,
    prompt,
    form,
  } as const;
  const refusals: { reason: string; until: number | undefined }[] = [];
  for (const provider of plannersOf(config, providers)) {
    const answer = await ask(db, config, provider, question);
    if (answer.kind !== "unavailable") return answer;
    refusals.push(answer);
  }
  const times = refusals.flatMap(({ until }) => until ?? []);
  const reason = [...new Set(refusals.map((refusal) => refusal.reason))].join("; ") || "no provider is available";
  return { kind: "unavailable", reason, until: times.length > 0 ? Math.min(...times) : undefined };
}

/** The configured provider, then the rest from strongest to weakest, since every later cost depends on the plan. */
function plannersOf({ planner }: Config, providers: Provider[]): Provider[] {
  const chosen = providers.filter(({ name }) => name === planner.provider);
  const [first, ...rest] = new Set([...chosen, ...providers.toReversed()]);
  // The configured model belongs to the configured provider, so a fallback provider must not get it.
  const isFallback = planner.base_url || (planner.provider && chosen.length === 0);
  const model = isFallback ? undefined : planner.model;
  const strongestFirst = (provider: Provider) => provider.ladder.map((rung) => onRung(provider, rung)).reverse();
  if (!first) return [];
  const firsts = model ? [{ ...first, model, price: listPriceOf(model) ?? first.price }] : strongestFirst(first);
  return [...firsts, ...rest.flatMap(strongestFirst)];
}

function planForm({ providers, existing = [], mayBeEmpty, hardest = 10 }: PlanRequest): Form<Draft> {
  return {
    field: ["tasks", "question"],
    schema: PLAN_FORM_SCHEMA,
    readProse: (text) => (text.includes("?") ? asking(text) : undefined),
    read(answer) {
      const { tasks, question, brief, title } = v.parse(questionSchema, answer);
      // A model that asks does not always use the field for it.
      const asked = tasks.length === 0 && (question || [brief, title].find((text) => text.includes("?")));
      if (asked) return asking(asked);
      const added = withoutRepeats(withoutExtras(answer), existing);
      if (mayBeEmpty && v.is(emptySchema, added)) return { title: "", tasks: [] };
      const existingIds = existing.map(({ id }) => id);
      const plan = readPlan(added, { name: "the plan" }, existingIds);
      const hard = plan.tasks.find(({ complexity }) => complexity > hardest);
      if (hard) throw badInput(`task ${hard.id} is above complexity ${hardest}`, "split it further");
      requireRoutable(plan.tasks, providers);
      return question ? { ...plan, assumptions: [...(plan.assumptions ?? []), `Left open: ${question}`] } : plan;
    },
  };
}

const asking = (text: string) => ({ question: oneLine(redact(text), 1000) });

const anyText = v.fallback(v.pipe(v.string(), v.trim()), "");
const questionSchema = v.fallback(
  v.object({ tasks: v.fallback(v.array(v.unknown()), []), question: anyText, brief: anyText, title: anyText }),
  { tasks: [], question: "", brief: "", title: "" },
);

const objectSchema = v.record(v.string(), v.unknown());
const listSchema = v.looseObject({ tasks: v.array(objectSchema) });
const emptySchema = v.object({ tasks: v.strictTuple([]) });

/** Drops unchanged copies of tasks that stay, which models tend to repeat. A changed copy fails validation. */
function withoutRepeats(answer: unknown, existing: PlanTask[]): unknown {
  if (!v.is(listSchema, answer)) return answer;
  const known = new Set(existing.map(({ id, description }) => `${id} ${description}`));
  return { ...answer, tasks: answer.tasks.filter(({ id, description }) => !known.has(`${id} ${description}`)) };
}

/** Drops harmless extra fields such as "rationale". One that looks like a dependency is left to fail validation. */
function withoutExtras(answer: unknown): unknown {
  const only = (value: unknown, known: object) =>
    v.is(objectSchema, value)
      ? Object.fromEntries(Object.entries(value).filter(([key]) => key in known || /dep|block|after|requir/i.test(key)))
      : value;
  if (!v.is(objectSchema, answer) || !Array.isArray(answer.tasks)) return answer;
  return only({ ...answer, tasks: answer.tasks.map((task) => only(task, planTaskSchema.entries)) }, planSchema.entries);
}

/** A worktree for the planner of an epic from another machine. The clone that it runs in may be at any other commit. */
export async function plannerWorktree(config: Config, epic: Epic, commit: string) {
  if (!epic.submittedBy) return undefined;
  using onFailure = new DisposableStack();
  const lease = onFailure.use(await leaseWorktree(config, epic));
  await resetWorktree(epic, lease.worktree, { commit });
  onFailure.move();
  return lease;
}

/** Where a planner's run for this epic is billed and logged. */
export function runFor({ id, searchPath }: Epic): PlanRequest["run"] {
  return { account: { epicId: id }, searchPath, onLine: streamLogger(logPath(id)) };
}
