// Creates the Beads issues of an epic and its tasks. Each has Hekate's id in its metadata, so that an issue which was
// created just before a crash is found, and not created twice.
import { subtree } from "../beads/graph.ts";
import { changeBlocker, closeIssue, createIssue, type Issue, rewordIssue, updateIssue } from "../beads/issues.ts";
import { transaction } from "../store/database.ts";
import { updateEpic } from "../tasks/epics.ts";
import { type Task, updateTask } from "../tasks/tasks.ts";
import { taskDigest, wordingDigest } from "./pull.ts";
import type { SyncContext } from "./push.ts";
import { newLink, saveLink } from "./sync-state.ts";

/** Whether Hekate created this issue for a task of that epic. */
export function isMadeFor(epicId: string, { metadata }: Issue): boolean {
  return typeof metadata.hekate_task === "string" && metadata.hekate_task.startsWith(`${epicId}.`);
}

const findMarked = ({ graph }: SyncContext, mark: string, id: string) =>
  graph.issues.values().find(({ metadata }) => metadata[mark] === id);

export async function createRoot(context: SyncContext): Promise<Issue> {
  const { db, beads, epic, graph } = context;
  const draft = { title: epic.title, description: epic.request, issue_type: "epic", priority: 2 };
  const root =
    findMarked(context, "hekate_epic", epic.id) ??
    (await createIssue(beads, { ...draft, metadata: { hekate_epic: epic.id } }));
  graph.issues.set(root.id, root);
  updateEpic(db, epic.id, { beadsId: root.id });
  return root;
}

const textOf = ({ title, description, acceptance }: Task) => ({
  title,
  description,
  acceptance_criteria: acceptance.map((item) => `- ${item}`).join("\n"),
});

/** `blockers` are the issues of the tasks that it depends on. */
export async function createChild(context: SyncContext, root: Issue, task: Task, blockers: string[]): Promise<Issue> {
  const { db, beads, epic, graph, links } = context;
  const issue =
    findMarked(context, "hekate_task", task.id) ??
    (await createIssue(beads, {
      ...textOf(task),
      issue_type: task.kind === "bugfix" ? "bug" : "task",
      priority: task.priority,
      metadata: { complexity: task.complexity, kind: task.kind, hekate_task: task.id },
      parent: root.id,
      blockedBy: blockers,
    }));
  // `bd create` makes the issue first and its edges after, and may have been killed between the two.
  if (!issue.parent) await updateIssue(beads, issue.id, { parent: root.id });
  if (!subtree(graph, root).includes(issue)) graph.children.getOrInsert(root.id, []).push(issue);
  graph.issues.set(issue.id, issue);

  const link = {
    ...newLink(issue.id),
    wording: wordingDigest(issue),
    taskWording: taskDigest(task),
    changedBlockers: blockers,
  };
  links.set(issue.id, link);
  transaction(db, () => {
    updateTask(db, task.id, { beadsId: issue.id });
    saveLink(db, epic.id, issue.id, link);
  });
  return issue;
}

/** Rewords an issue that Hekate made after its task is revised. An issue that a person wrote is left alone. */
export async function alignWording({ db, beads, epic, links }: SyncContext, issue: Issue, task: Task): Promise<void> {
  const taskWording = taskDigest(task);
  if (!isMadeFor(epic.id, issue) || links.get(issue.id)?.taskWording === taskWording) return;
  const reworded = await rewordIssue(beads, issue.id, { ...textOf(task), complexity: task.complexity });
  saveLink(db, epic.id, issue.id, { wording: wordingDigest(reworded), taskWording });
}

/** Gives Beads the dependencies that the task has gained or lost here. */
export async function alignBlockers(context: SyncContext, issue: Issue, blockers: string[]): Promise<void> {
  const { db, beads, epic, links } = context;
  const { blockers: agreed, changedBlockers } = links.get(issue.id) ?? newLink(issue.id);
  const gained = blockers.filter((id) => !agreed.includes(id) && !issue.blockedBy.includes(id));
  const lost = agreed.filter((id) => !blockers.includes(id) && issue.blockedBy.includes(id));
  if (lost.length + gained.length === 0) return;
  saveLink(db, epic.id, issue.id, { changedBlockers: [...changedBlockers, ...lost, ...gained] });
  for (const id of lost) await changeBlocker(beads, "remove", issue.id, id);
  for (const id of gained) await changeBlocker(beads, "add", issue.id, id);
}

/** A `bd create` that timed out may still succeed, after its task has been given another issue. */
export async function closeDuplicates({ beads, graph }: SyncContext, tasks: Task[]): Promise<void> {
  const issueOf = new Map<unknown, string | null>(tasks.map(({ id, beadsId }) => [id, beadsId]));
  for (const issue of graph.issues.values()) {
    const original = issueOf.get(issue.metadata.hekate_task);
    if (original && original !== issue.id && issue.status === "open")
      await closeIssue(beads, issue, `A duplicate of ${original}`, { force: true });
  }
}
