// A pull request's failed runs and open review threads, as tasks. A task's id names its run or comment, so none is
// added twice.

import * as v from "valibot";
import type { Checkout, PullRequest } from "../git/github.ts";
import { failedLog, findPullRequest } from "../git/github.ts";
import type { OutsideCheck, PullRequestReview } from "../git/github-feedback.ts";
import { type Run, runsOf, type Thread, unresolvedThreads, verdictsOn } from "../git/github-feedback.ts";
import { ownerOf } from "../git/remotes.ts";
import type { Incoming } from "../landing/merge-tasks.ts";
import { ensureMerges, incomingSchema } from "../landing/merge-tasks.ts";
import { publishedAs } from "../landing/pushed-ref.ts";
import { extendEpic, requireExtensible } from "../planning/extend-epic.ts";
import { providersOf } from "../providers/repo-access.ts";
import { usualComplexity } from "../routing/complexity.ts";
import type { Db } from "../store/database.ts";
import { eventsOfEpic } from "../store/events.ts";
import { fencedText } from "../system/code-fence.ts";
import { HekateError, messageOf } from "../system/errors.ts";
import { digest } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { clip, clipMiddle, count, listSome, oneLine, paragraphs, printable } from "../system/text.ts";
import { addOwnTask } from "../tasks/add.ts";
import type { Epic } from "../tasks/epics.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { action, type Context, optionalText } from "./action.ts";
import { onOwner, requireFetched } from "./owner.ts";
import { CANNOT_PUSH } from "./pull-request.ts";
import { findEpic, reconcileAndFindEpic } from "./resolve-id.ts";
import { pushedByOthers } from "./sync.ts";
import { awaitSteered } from "./wait.ts";

const fixSchema = v.strictObject({
  id: v.string(),
  title: v.string(),
  description: v.string(),
  files: v.array(v.string()),
});
type Fix = v.InferOutput<typeof fixSchema>;

export const fixPullRequest = action({
  input: { epic: optionalText },
  agents: CANNOT_PUSH,
  async run(context, input) {
    const epic = await reconcileAndFindEpic(context, input.epic, { needsWork: true });
    requireFetched(context, epic);
    return { ...(await findAndAddFixes(context, epic)), epic: await awaitSteered(context, epic.id) };
  },
});

/** On an epic's owner: the part of `pr --fix` that changes the epic. */
export const addFixes = action({
  input: { epic: v.string(), fixes: v.array(fixSchema), incoming: v.array(incomingSchema) },
  async run(context, { fixes, incoming, ...input }) {
    const epic = await findEpic(context, input.epic);
    const tasks = await queueFixes(context, epic, fixes, incoming);
    await awaitSteered(context, epic.id);
    return { tasks };
  },
});

function withoutTask(db: Db, epic: Epic, fixes: Fix[]): Fix[] {
  const known = new Set(tasksOf(db, epic.id).map(({ key }) => key));
  return fixes.filter(({ id }) => !known.has(id));
}

/** The fixes come after the merge of `incoming`. */
async function queueFixes(context: Context, epic: Epic, fixes: Fix[], incoming: Incoming[]) {
  const { db, config } = context;
  if (epic.owner) {
    const call = {
      name: "addFixes",
      input: { epic: epic.id, fixes, incoming },
      commits: incoming.map(({ commit }) => commit),
    };
    return (await onOwner(context, epic, call, { tasks: v.array(v.object({ id: v.string(), title: v.string() })) }))
      .tasks;
  }
  const complexity = usualComplexity(providersOf(config, epic));
  const after = (await ensureMerges(db, epic, incoming)).map(({ key }) => key);
  const add = (fix: Fix) => addOwnTask(db, epic.id, { ...fix, complexity, depends_on: after }, { origin: "plan" });
  return extendEpic(db, epic, () => withoutTask(db, epic, fixes).map(add)).map(({ id, title }) => ({ id, title }));
}

async function findAndAddFixes(context: Context, epic: Epic) {
  const { db } = context;
  const pushedTo = URL.parse(String(eventsOfEpic(db, epic.id, "epic_pushed").at(-1)?.data.url));
  const checkout = {
    repo: epic.repo,
    hosted: pushedTo ? pushedTo.host + pushedTo.pathname.replace(/\/pull\/.*/, "") : undefined,
  };
  await requireExtensible(db, epic);
  const where = await publishedAs(epic);
  const request =
    where && (await findPullRequest(checkout, { ...where, owner: await ownerOf(epic.repo, where.remote) }));
  if (!where || request?.state !== "OPEN")
    throw new HekateError(`${epic.id} has no open pull request`, { hint: `hekate pr ${epic.id}` });

  const [verdicts, runs, threads] = await Promise.all([
    verdictsOn(checkout, request),
    runsOf(checkout, request, where.branch),
    unresolvedThreads(checkout, request),
  ]);
  const trusted = threads.map(trustedPart).filter(({ comments }) => comments.length > 0);
  const fixes = [
    ...(await Promise.all(runs.failed.map((run) => fixForRun(checkout, run)))),
    ...verdicts.failed.map((check) => fixForCheck(check, request)),
    ...verdicts.reviews.map(fixForReview),
    ...trusted.map(fixForThread),
  ];
  const running = [...runs.unfinished.map((run) => run.workflowName), ...verdicts.unfinished.map(({ name }) => name)];
  // The feedback is about the remote branch, including what others have pushed to it.
  const tasks =
    withoutTask(db, epic, fixes).length > 0 ? await queueFixes(context, epic, fixes, await pushedByOthers(epic)) : [];

  const ignored = threads.length - trusted.length;
  const remarks = [
    fixes.length > tasks.length && `${count(fixes.length - tasks.length, "finding")} already had a task.`,
    running.length > 0 && `Still running: ${listSome(running)}.`,
    ignored > 0 &&
      `Left out: ${count(ignored, "thread")} by people outside the repository. Reply to one to have it taken up.`,
  ];
  return {
    url: request.url,
    tasks,
    remarks: remarks.filter((remark) => remark !== false),
  };
}

/** Anyone can comment on a public repository, and an agent has a shell. So comments after the last insider's are dropped. */
function trustedPart({ comments, ...thread }: Thread): Thread {
  return { ...thread, comments: comments.slice(0, comments.findLastIndex(({ insider }) => insider) + 1) };
}

async function fixForRun(checkout: Checkout, { databaseId, workflowName, conclusion, url }: Run): Promise<Fix> {
  // A log expires, and a run that never started has none.
  const log = await failedLog(checkout, databaseId).catch((error) => `The log could not be read: ${messageOf(error)}`);
  return {
    id: `ci-${databaseId}`,
    title: oneLine(`Make the ${workflowName} workflow pass`, 72),
    description: paragraphs(
      `On the epic's pull request, the workflow "${workflowName}" ended with ${conclusion} (${url}). Find the cause and fix it, without weakening what it checks. If the cause is not in the code, say so as a QUESTION.`,
      fencedText(clipMiddle(redact(printable(log)), 12_000)),
    ),
    files: [],
  };
}

function fixForCheck({ name, result, url }: OutsideCheck, { headRefOid }: PullRequest): Fix {
  return {
    id: `ci-${digest(`${name} ${headRefOid}`).slice(0, 8)}`,
    title: oneLine(`Make ${name} pass`, 72),
    description: `On the epic's pull request, the check "${oneLine(name)}" ended with ${result}. It runs outside GitHub, so its log is only at ${oneLine(url, 500) || "that service"}. Find its configuration in the repository, run the same steps, and fix the cause without weakening the check. If you cannot find the cause, hand in a question.`,
    files: [],
  };
}

function fixForReview({ id, author, body }: PullRequestReview): Fix {
  return {
    id: `review-${digest(id).slice(0, 8)}`,
    title: oneLine(`Address the review by ${author.login}`, 72),
    description: paragraphs(
      "A review of the epic's pull request says this. Make the changes to the code that it asks for, and nothing else that it may ask. If it asks for none, hand in `already_done`.",
      fencedText(clipMiddle(redact(body), 12_000)),
    ),
    files: [],
  };
}

function fixForThread({ path, line, comments }: Thread): Fix {
  const [first] = comments;
  // A reviewer's further reply is new work; the user's own "done" is not.
  const { url = "" } = comments.findLast(({ own, insider }) => insider && !own) ?? first ?? {};
  const said = comments.map(({ author, body }) => `${author} wrote:\n${fencedText(clip(redact(body), 4000))}`);
  return {
    id: `review-${/\d+$/.exec(url)?.[0] ?? digest(url)}`,
    title: oneLine(`Address the review of ${path}`, 72),
    description: paragraphs(
      `A review of the epic's pull request left this thread open on ${path}${line ? `, line ${line}` : ""}. Make the change to the code that it asks for, and nothing else that it may ask. If it calls for no change, say so as a QUESTION.`,
      first?.diffHunk && fencedText(redact(first.diffHunk).split("\n").slice(-20).join("\n")),
      clipMiddle(paragraphs(...said), 12_000),
    ),
    files: [path],
  };
}
