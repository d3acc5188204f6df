import type { Config } from "../config/config.ts";
import { firstContextOf, withBrief } from "../planning/context.ts";
import { adoptPlan } from "../planning/create-epic.ts";
import { asPlanned, describeAssumptions, describePlan } from "../planning/estimate.ts";
import { draftPlan, type PlanRequest, plannerWorktree, runFor } from "../planning/planner.ts";
import { adoptRevision, draftRevision } from "../planning/revision.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { budgetReached } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import { eventsOfEpic, recordEvent } from "../store/events.ts";
import { messageOf } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { addEpicNote, type Epic, getEpic, hasEnded, type Replan, updateEpic } from "../tasks/epics.ts";
import { announce } from "../tasks/session-notices.ts";
import { tasksOf, UNSETTLED } from "../tasks/tasks.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { fenced, updateWorker, type WorkerContext } from "../tasks/workers.ts";

/** The planner's worker. */
export async function planEpic(context: WorkerContext): Promise<void> {
  const { db, config } = context;
  const epic = getEpic(db, context.epicId);
  const run: PlanRequest["run"] = { ...runFor(epic), onStart: (agent) => updateWorker(db, context.worker, { agent }) };
  if (epic.replan) return replanEpic(context, epic, epic.replan, run);
  if (epic.status !== "planning") return;

  const providers = providersOf(config, epic);
  updateEpic(db, epic.id, { reason: "planning" });
  const started = Date.now();
  const requestContext = await firstContextOf(config, epic);
  using lease = await plannerWorktree(config, epic, epic.base);
  const answer = await draftPlan(db, config, { ...epic, providers, requestContext, run, cwd: lease?.worktree });

  fenced(context, () => {
    for (const remark of requestContext.remarks) addEpicNote(db, epic.id, remark);
    if (answer.kind === "answered") {
      if ("question" in answer.value) {
        const { question } = answer.value;
        updateEpic(db, epic.id, { question, reason: `the planner asks: ${question}` });
        return recordEvent(db, "planner_asked", { epic: epic.id, question });
      }
      if (!adoptPlan(db, epic.id, withBrief(requestContext, answer.value))) return;
      announce(db, epic.id, planNews(db, config, epic.id, "is planned", requestContext.remarks));
      return recordEvent(db, "epic_planned", {
        epic: epic.id,
        tasks: answer.value.tasks.length,
        duration_ms: Date.now() - started,
      });
    }
    // The scheduler pauses it, and a larger budget plans again.
    if (answer.kind === "unavailable" && budgetReached(db, epic.id)) return;
    // A quota comes back by itself. Anything else needs a look, and the user is probably still there.
    const passing = providers.some((provider) =>
      ["exhausted", "throttled"].includes(availabilityOf(db, provider).error?.kind ?? ""),
    );
    if (answer.kind === "unavailable" && answer.until && passing) {
      const reason = `the planner waits: ${answer.reason}`;
      announce(db, epic.id, `Epic ${epic.id} goes on by itself, but ${reason}.`);
      return updateEpic(db, epic.id, { notBefore: answer.until, reason });
    }
    const what = answer.kind === "unreadable" ? "the planner's answer could not be used, twice" : "the planner is down";
    return transitionEpic(db, epic.id, "failPlanning", { reason: `${what}: ${answer.reason}` });
  });
}

/** However this ends, `replan` is cleared, since it holds back the tasks that have not started. */
async function replanEpic(context: WorkerContext, epic: Epic, replan: Replan, run: PlanRequest["run"]): Promise<void> {
  const { db, config } = context;
  const { id } = epic;
  try {
    const revision = await draftRevision(db, config, epic, replan, run);
    fenced(context, () => {
      if (hasEnded(getEpic(db, id))) throw new Error("the epic ended while the planner was at work");
      adoptRevision(db, epic, revision);
      for (const remark of revision.remarks) addEpicNote(db, id, remark);
      updateEpic(db, id, { replan: null });
      announce(db, id, planNews(db, config, id, "is revised", revision.remarks));
    });
  } catch (error) {
    const reason = redact(messageOf(error));
    fenced(context, () => {
      updateEpic(db, id, { replan: null });
      recordEvent(db, "revision_failed", { epic: id, reason });
      announce(db, id, `The plan of epic ${id} stays as it was: ${reason}.`);
    });
  }
}

/** What is left of an epic's plan, with its estimate and what to do next. */
export function planNews(db: Db, config: Config, id: string, what: string, remarks: string[]): string {
  const epic = getEpic(db, id);
  const left = tasksOf(db, id).filter(({ state }) => UNSETTLED.includes(state));
  const next = { proposed: `Start it with \`hekate approve ${id}\`. `, paused: `Go on with \`hekate resume ${id}\`. ` };
  return [
    `Epic ${id} ${what}: ${epic.title}`,
    left.length > 0 ? describePlan(db, left.map(asPlanned), providersOf(config, epic), id) : "No task is left to do.",
    ...describeAssumptions(epic),
    ...remarks,
    `${epic.status === "proposed" || epic.status === "paused" ? next[epic.status] : ""}Change it with \`hekate revise ${id} "…"\`.`,
  ].join("\n");
}

/** Why the latest revision failed, if it did. */
export function revisionFault(db: Db, id: string): string | undefined {
  const reason = eventsOfEpic(db, id, "epic_revised", "revision_failed").at(-1)?.data.reason;
  return typeof reason === "string" ? reason : undefined;
}
