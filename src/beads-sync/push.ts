// From the epic to Beads. Each write first looks whether Beads has it already, so a crash after one repeats nothing.
import { BdError, type Beads } from "../beads/bd.ts";
import { type Graph, isGroup, otherClaimant, subtree, whyNotStartable } from "../beads/graph.ts";
import { claimIssue, closeIssue, type Issue, isClosed, readIssue, updateIssue } from "../beads/issues.ts";
import type { Db } from "../store/database.ts";
import { type Epic, hasEnded } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { type Link, saveLink } from "./sync-state.ts";

/** One sync's view of both sides. Each write updates the parts of `graph` that later writes read. */
export type SyncContext = { db: Db; beads: Beads; epic: Epic; graph: Graph; links: Map<string, Link> };

/** What Beads should be told of a task. Undefined if what it was last told still holds. */
function desiredIssueStatus(epic: Epic, task: Task, told: string): string | undefined {
  if (task.endedAt !== null) return `${task.state} at ${task.endedAt}`;
  if (hasEnded(epic) || task.byBeads) return told && "free";
  // Between two attempts the claim stays.
  if (task.state === "ready") return told === "claimed" ? undefined : told && "free";
  return "claimed";
}

/** Brings the issue's status in line with its task's. */
export async function pushTaskStatus(context: SyncContext, task: Task, issue: Issue): Promise<void> {
  const { db, beads, epic, links } = context;
  const told = links.get(issue.id)?.told ?? "";
  // A claim that was made just before a crash is in Beads, but not in `told`.
  const word = desiredIssueStatus(epic, task, told || (issue.assignee === beads.actor ? "claimed" : ""));
  if (!word || word === told) return;

  if (word === "claimed") await claim(beads, issue);
  else if (word === "free") await release(beads, issue);
  else if (task.state === "failed")
    await block(beads, issue, `Hekate failed on this: ${task.reason}\nTry again with: hekate retry ${task.id}`);
  else if (!(await (task.state === "skipped" ? pushSkip : pushLanding)(context, task, issue))) return;
  saveLink(db, epic.id, issue.id, { told: word, ...(isClosed(issue) && { closed: true }) });
}

async function claim(beads: Beads, seen: Issue): Promise<void> {
  if (isClosed(seen) || (seen.assignee === beads.actor && seen.status === "in_progress")) return;
  const issue = await readIssue(beads, seen.id);
  const isChanged = issue.status !== seen.status || issue.assignee !== seen.assignee;
  if (isChanged) throw new BdError(`${issue.id} changed while it was being claimed`, "refused");
  // Work that was finished while `bd` was down gets here, although someone has claimed or deferred its issue since.
  if (whyNotStartable(issue, beads.actor)) return;
  if (issue.assignee) await updateIssue(beads, issue.id, { status: "open", assignee: "" });
  await claimIssue(beads, issue);
}

async function release(beads: Beads, seen: Issue): Promise<void> {
  const isOurs = (issue: Issue) => issue.assignee === beads.actor && !isClosed(issue);
  if (!isOurs(seen)) return;
  const issue = await readIssue(beads, seen.id);
  // A status that a person has given it stays.
  const reopened = ["in_progress", "blocked"].includes(issue.status) && { status: "open" };
  if (isOurs(issue)) await updateIssue(beads, issue.id, { assignee: "", ...reopened });
}

async function block(beads: Beads, seen: Issue, why: string): Promise<void> {
  const issue = await readIssue(beads, seen.id);
  if (isClosed(issue) || otherClaimant(issue, beads.actor)) return note(beads, issue, why);
  const unsaid = !issue.notes.includes(why) && { "append-notes": why };
  await updateIssue(beads, issue.id, { status: "blocked", assignee: beads.actor, ...unsaid });
}

async function note(beads: Beads, issue: Issue, text: string): Promise<void> {
  if (issue.notes.includes(text) || issue.close_reason === text) return;
  await updateIssue(beads, issue.id, { "append-notes": text });
  issue.notes += `\n${text}`;
}

const hasOpenChildren = ({ children }: Graph, { id }: Issue) => children.get(id)?.some((child) => !isClosed(child));

/** `bd` closes an epic with its last issue, but the final check and review may yet add tasks to it. */
function keepsEpicOpen({ epic, graph }: SyncContext, issue: Issue): boolean {
  const root = graph.issues.get(epic.beadsId ?? "");
  if (hasEnded(epic) || !root || !isGroup(root) || isClosed(root)) return false;
  return subtree(graph, root).every((other) => other === root || other === issue || isClosed(other));
}

/** False if the issue has yet to be closed. */
async function pushLanding(context: SyncContext, task: Task, issue: Issue): Promise<boolean> {
  const { beads, epic, graph } = context;
  const text = task.landedAs
    ? `Landed as ${task.landedAs} on ${epic.branch}${task.checked ? "" : ", unchecked"}`
    : `Done with no change: ${task.summary.trim() || "nothing was left to do"}`;
  const isOthers = isClosed(issue) || otherClaimant(issue, beads.actor) !== undefined;
  if (isOthers || hasOpenChildren(graph, issue) || keepsEpicOpen(context, issue)) {
    await note(beads, issue, text);
    return isOthers;
  }
  // A blocker that was skipped may still be open, and the work has landed all the same.
  await closeIssue(beads, issue, text, { force: true });
  return true;
}

/** Closes the issue if Hekate made it. An issue that a person wrote stays open, for someone else to do. */
async function pushSkip(context: SyncContext, task: Task, issue: Issue): Promise<boolean> {
  const { beads, epic } = context;
  if (isClosed(issue)) return true;
  const isOurs = issue.metadata.hekate_task === task.id && !otherClaimant(issue, beads.actor);
  const text = `Skipped in ${epic.id}${task.reason === "skipped" ? "" : `: ${task.reason}`}`;
  if (task.byBeads) await release(beads, issue);
  else if (!isOurs) await note(beads, issue, text).then(() => release(beads, issue));
  else if (keepsEpicOpen(context, issue)) return false;
  else await closeIssue(beads, issue, text, { force: true });
  return true;
}

/** Closes each group whose issues are all closed, and last the epic's own, if it is complete. */
export async function pushGroupStatuses(context: SyncContext, root: Issue): Promise<void> {
  const { beads, epic, graph, links } = context;
  for (const group of subtree(graph, root).filter(isGroup).reverse()) {
    const isWorked = subtree(graph, group).some(({ id }) => links.has(id));
    const isBlocked = group.blockedBy.flatMap((id) => graph.issues.get(id) ?? []).some((other) => !isClosed(other));
    const isOver = isWorked && !isBlocked && !isClosed(group) && !hasOpenChildren(graph, group);
    if (group !== root) {
      if (isOver && !whyNotStartable(group, beads.actor) && !keepsEpicOpen(context, group))
        await closeIssue(beads, group, `Its issues are done, on ${epic.branch}`);
    } else if (epic.status === "complete") {
      const text = `Complete on the branch ${epic.branch}. Take it with: hekate merge ${epic.id}`;
      await (isOver ? closeIssue(beads, root, text) : note(beads, root, text));
    } else if (hasEnded(epic)) {
      const how = epic.status === "failed" ? `failed: ${epic.reason}` : "was cancelled";
      await note(beads, root, `Hekate's epic ${epic.id} ${how}\nWhat landed is on ${epic.branch}`);
    }
  }
}
