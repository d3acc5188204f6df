import { changedFiles } from "../git/changed-files.ts";
import { treeOf } from "../git/repository.ts";
import { providersOf } from "../providers/repo-access.ts";
import { usualComplexity } from "../routing/complexity.ts";
import { oneLine, paragraphs } from "../system/text.ts";
import { addOwnTask } from "../tasks/add.ts";
import { answersTo } from "../tasks/decisions.ts";
import { addEpicNote, type Epic, updateEpic } from "../tasks/epics.ts";
import { type Task, tasksOf } from "../tasks/tasks.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { MAX_PARTS, runCascade } from "./cascade.ts";
import { partSize, partsOf } from "./diff-chunks.ts";
import { epicReviewPrompt, questionsOf } from "./prompts.ts";
import { recordRemarks } from "./remarks.ts";
import { reviewerOrderFor } from "./reviewer-order.ts";

export type FinalReview = { kind: "done" } | { kind: "added" } | { kind: "wait"; reason: string; until: number };

/** Finding what a plan left out needs a capable reviewer, however easy the plan's tasks were. */
const MIN_COMPLEXITY = 5;
const MAX_TASKS = 6;

/** Compares the epic's whole change with what the user asked for. */
export async function reviewEpic(context: WorkerContext, epic: Epic, tip: string): Promise<FinalReview> {
  const { db, config } = context;
  if (!config.review.enabled) return { kind: "done" };
  const undecided = (why: string): FinalReview => {
    addEpicNote(db, epic.id, `The final review gave no verdict: ${why}.`);
    return { kind: "done" };
  };

  const tasks = tasksOf(db, epic.id);
  const change = { base: epic.base, tree: await treeOf(epic.repo, tip) };
  const [only] = tasks;
  // The review of an epic's only task has held this very diff to the whole request.
  if (tasks.length === 1 && only?.origin === "plan" && only.base === change.base && only.tree === change.tree)
    return { kind: "done" };
  const files = await changedFiles(epic, change);
  if (!files) return undecided("the diff is over 64 MB");
  const hardest = Math.max(MIN_COMPLEXITY, ...tasks.map(({ complexity }) => complexity));
  const order = reviewerOrderFor(hardest, providersOf(config, epic), MIN_COMPLEXITY);
  const parts = partsOf(files, epic.recipe, partSize(order.reviewers));
  if (parts.length > MAX_PARTS) return undecided(`the diff would take ${parts.length} reviews`);
  if (parts.length === 0) return { kind: "done" };

  updateEpic(db, epic.id, { reason: "in its final review" });
  const questions = questionsOf(epicReviewPrompt(epic, tasks, answersTo(db, tasks)), files, parts);
  const result = await runCascade({ context, epic, task: undefined, change, order, questions });
  return fenced(context, (): FinalReview => {
    switch (result.kind) {
      case "wait":
        return { ...result, reason: `the final review is ${result.reason}` };
      case "unsure":
        return undecided(result.reason);
      case "no_reviewer": {
        const reason = `no reviewer could give the final review: ${result.reason}`;
        transitionEpic(db, epic.id, "pause", { reason });
        return { kind: "wait", reason, until: Date.now() };
      }
      case "pass":
        updateEpic(db, epic.id, { unmet: [] });
        recordRemarks(db, { epicId: epic.id, taskId: null }, { findings: result.findings, flags: [] });
        return { kind: "done" };
      case "fail":
        return addTasksForUnmet(context, epic, tasks, result.findings);
    }
  });
}

/** Adds tasks for unmet requirements, once per epic. They count as unmet until a later review passes. */
function addTasksForUnmet({ db, config }: WorkerContext, epic: Epic, tasks: Task[], unmet: string[]): FinalReview {
  updateEpic(db, epic.id, { unmet, reason: "" });
  if (tasks.some(({ origin }) => origin === "review")) return { kind: "done" };
  const complexity = usualComplexity(providersOf(config, epic));
  const groups = Map.groupBy(unmet, (_, index) => Math.min(index, MAX_TASKS - 1));
  for (const findings of groups.values()) {
    const description = paragraphs(
      "The epic's other tasks have landed, but its final review found this unmet. Make it so.",
      ...findings,
    );
    const title = oneLine(findings[0] ?? "", 70);
    addOwnTask(db, epic.id, { id: "unmet", title, description, complexity, kind: "feature" }, { origin: "review" });
  }
  return { kind: "added" };
}
