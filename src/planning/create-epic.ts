import type { Config } from "../config/config.ts";
import { configWarnings } from "../config/warnings.ts";
import { freeBranchName } from "../git/refs.ts";
import { uncommittedPaths } from "../git/repository.ts";
import { providerLimitOf } from "../providers/repo-access.ts";
import { maxComplexityOf } from "../routing/complexity.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { environment } from "../system/environment.ts";
import { badInput } from "../system/errors.ts";
import { digest, randomHex, slug } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { count, listSome } from "../system/text.ts";
import { addTasks, type NewTaskColumns, requireRoutable } from "../tasks/add.ts";
import { type Epic, epicsNotCleanedUp, getEpic, hasEnded, insertEpic, updateEpic } from "../tasks/epics.ts";
import { type Plan, type PlanTask, titleFrom } from "../tasks/plan.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { awaitingApproval, redirectEpic } from "../tasks/ungranted.ts";
import { briefFrom, requestContextOf, storedContext } from "./context.ts";
import { chooseDestination } from "./destination.ts";
import { rootMentions } from "./mentions.ts";
import { findStart, usableProviders } from "./preflight.ts";
import { resolveRecipe } from "./project-config.ts";

export type CreateEpicInput = {
  cwd: string;
  /** The epic's text. With a plan it may be empty. */
  request: string;
  plan?: Plan | undefined;
  /** The text is the epic's one task, and no planner is asked. */
  single?: { complexity?: number | undefined } | undefined;
  check?: string | undefined;
  base?: string | undefined;
  budget?: number | undefined;
  flatRateBudget?: number | undefined;
  allowRed?: boolean | undefined;
  /** A remote worker's name, "any" or "here". By default as `[remote] epics` says. */
  on?: string | undefined;
  /** Further columns for the epic, and for each of the plan's tasks. */
  extra?: Partial<Pick<Epic, "sessionId" | "transcript" | "beadsId">>;
  extraFor?: (task: PlanTask) => NewTaskColumns;
};

export type Started = {
  epic: Epic;
  /** The same epic was already open, and nothing new was started. */
  repeated: boolean;
  /** What the user should know now. */
  remarks: string[];
};

export function requireText(request: string): void {
  if (!request.trim()) throw badInput("the epic is empty", 'say what to build, as in "create epic: add OAuth login"');
}

/** Validates an order and records its epic. It starts no process: the next reconcile does. */
export async function startEpic(db: Db, config: Config, order: CreateEpicInput): Promise<Started> {
  if (!order.plan) requireText(order.request);
  const start = await findStart(order.cwd, order.base);
  const { repo, gitDir, base, baseBranch } = start;
  const destination = chooseDestination(config, start, order.on);
  const { runsOn } = destination;
  // Another machine has providers of its own, and says when it is asked whether they can take the plan.
  const usable = runsOn ? { providers: [], remarks: [] } : await usableProviders(config, start);
  const { providers } = usable;
  const placement = {
    runsOn,
    providers: providers.map(({ name }) => name),
    providerLimit: runsOn ? providerLimitOf(config, start) : null,
    searchPath: environment().searchPath,
  };

  const request = rootMentions(order.request, order.cwd, repo);
  const { single } = order;
  const [{ recipe, remarks: assumed }, dirty] = await Promise.all([
    resolveRecipe(repo, base, order.check, { portable: runsOn !== null }),
    order.base ? [] : uncommittedPaths(start),
  ]);
  const transcript = order.extra?.transcript ?? null;
  // The conversation and the user's files are here, so a planner on another machine gets them with the epic.
  const isReadNow = single || (runsOn && !order.plan);
  const context = isReadNow
    ? await requestContextOf(config, { ...start, ...placement, recipe, request, transcript })
    : undefined;
  const hardest = runsOn ? SINGLE_COMPLEXITY : Math.min(SINGLE_COMPLEXITY, maxComplexityOf(providers));
  const plan = single ? planOfOne(request, single.complexity ?? hardest) : order.plan;
  if (plan && !runsOn) requireRoutable(plan.tasks, providers);

  const title = plan?.title ?? titleFrom(request);
  const id = `${slug(title, 24) || "epic"}-${randomHex(4)}`;
  const branch = await freeBranchName(repo, id);
  const unseen = `Agents will not see your ${count(dirty.length, "uncommitted change")} (${listSome(dirty, 3)}); your checkout stays as it is.`;
  const ofConfig = configWarnings(config).map(({ detail, remedy }) => `In your config, ${detail} (${remedy}).`);
  const warnings = [...ofConfig, ...usable.remarks, ...(context?.remarks ?? []), ...(dirty.length > 0 ? [unseen] : [])];
  const remarks = [...assumed, ...warnings];
  const fingerprint = digest(JSON.stringify([request, plan, base, recipe, order.extra?.beadsId]));

  return transaction(db, () => {
    const same = epicsNotCleanedUp(db).find(
      (epic) => epic.gitDir === gitDir && epic.fingerprint === fingerprint && !hasEnded(epic),
    );
    if (same) {
      const budgets = { budget: order.budget ?? same.budget, flatRateBudget: order.flatRateBudget };
      if (!same.owner) updateEpic(db, same.id, budgets);
      // Until a worker has it, asking again may send it somewhere else.
      if (same.runsOn && !same.owner) redirectEpic(db, same.id, placement);
      return { epic: getEpic(db, same.id), repeated: true, remarks: [] };
    }

    insertEpic(db, {
      id,
      title,
      request,
      fingerprint,
      repo,
      gitDir,
      base,
      baseBranch,
      branch,
      recipe,
      ...order.extra,
      ...placement,
      reason: "waiting for the planner",
      requestContext: context && !plan ? storedContext(context) : null,
      allowRed: order.allowRed ?? false,
      needsApproval: config.planner.approve && !single,
      budget: order.budget ?? (order.plan ? undefined : config.agents.budget),
      flatRateBudget: order.flatRateBudget ?? config.agents.flat_rate_budget,
      // Assumed commands are mentioned only at the start. A missing check is noted in the report too.
      notes: recipe.checks.length === 0 ? remarks : warnings,
    });
    recordEvent(db, "epic_created", { epic: id, session: order.extra?.sessionId, title, repo });
    if (plan) adoptPlan(db, id, context ? { ...plan, brief: briefFrom(context, undefined) } : plan, order.extraFor);
    return { epic: getEpic(db, id), repeated: false, remarks: [...remarks, ...destination.remarks] };
  });
}

/** A task that nobody has rated is taken for a feature with some logic. If that is too low, its faults move it up. */
const SINGLE_COMPLEXITY = 4;

function planOfOne(description: string, complexity: number): Plan {
  const title = titleFrom(description);
  const task = { id: slug(title, 24) || "task", title, description, complexity, kind: "feature" as const };
  return { title, tasks: [{ ...task, files: [], acceptance: [], depends_on: [] }] };
}

/** Gives an epic that is being planned its tasks, and lets it start or wait for approval. False if it has been stopped. */
export function adoptPlan(db: Db, id: string, plan: Plan, extraFor?: CreateEpicInput["extraFor"]): boolean {
  const { needsApproval } = getEpic(db, id);
  const changes = {
    title: plan.title,
    brief: plan.brief ?? "",
    assumptions: (plan.assumptions ?? []).map(redact),
    plannedAt: Date.now(),
  };
  const reason = needsApproval ? awaitingApproval(id) : "";
  const adopted = transitionEpic(db, id, "plan", { ...changes, reason });
  if (adopted) addTasks(db, id, plan.tasks, extraFor);
  return adopted;
}
