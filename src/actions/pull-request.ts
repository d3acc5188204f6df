import { git, tryGit } from "../git/git.ts";
import { createPullRequest, findPullRequest, setPullRequestBody } from "../git/github.ts";
import {
  branchesOn,
  fetchBranch,
  hostedAs,
  nameOf,
  ownerOf,
  pushCommit,
  pushRemoteFor,
  type RemoteBranch,
  upstreamOf,
} from "../git/remotes.ts";
import { isAncestor } from "../git/repository.ts";
import { conventionalBranch, styledSubject, workOf } from "../landing/conventions.ts";
import { notePublished, publishedAs } from "../landing/pushed-ref.ts";
import { LONGEST_REPORT, reportMarkdown } from "../reporting/report-markdown.ts";
import { recordEvent } from "../store/events.ts";
import { badInput, HekateError } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { clip, count, shellQuote } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { requireUncleaned, resultOf } from "../tasks/result-commit.ts";
import { type Task, tasksOf } from "../tasks/tasks.ts";
import { action, option, optionalText } from "./action.ts";
import { requireWholeResult } from "./owner.ts";
import { reconcileAndFindEpic } from "./resolve-id.ts";

const OPEN = "<!-- hekate:report -->";
const CLOSE = "<!-- /hekate:report -->";

type PublishOptions = { report: string; base: string | undefined; branch: string | undefined; draft: boolean };

type Published = RemoteBranch & {
  how: "opened" | "updated" | "merged";
  url: string;
  commit: string;
  warnings: string[];
};

export const CANNOT_PUSH = {
  message: "an agent cannot push",
  hint: "finish the task; the user opens the pull request",
};

export const openPullRequest = action({
  input: { epic: optionalText, base: optionalText, branch: optionalText, draft: option },
  agents: CANNOT_PUSH,
  async run(context, { base, branch, draft, ...input }) {
    const { db } = context;
    const epic = await reconcileAndFindEpic(context, input.epic, { needsWork: true });
    await requireWholeResult(context, epic);
    await requireUncleaned(epic);
    const report = await reportMarkdown(db, epic);
    const published = await publishEpic(epic, tasksOf(db, epic.id), { report, base, branch, draft });
    const { how, url, commit } = published;
    if (how !== "merged") recordEvent(db, "epic_pushed", { epic: epic.id, url, commit });
    const partial = `${epic.id} is ${epic.status}, so this is only what has landed`;
    if (epic.status !== "complete") context.progress?.warn(how === "opened" ? `${partial}, as a draft` : partial);
    return { id: epic.id, ...published };
  },
});

/** Pushes the result and opens or updates its pull request. The checkout and the local branches stay as they are. */
async function publishEpic(epic: Epic, tasks: Task[], options: PublishOptions): Promise<Published> {
  const { repo } = epic;
  const commit = await resultOf(epic);
  if (commit === epic.base) throw refusal(`nothing of ${epic.id} has landed`, `hekate status ${epic.id}`);
  const { base, baseCommit } = await baseOf(epic, options.base);
  const checkout = { repo, hosted: await hostedAs(repo, base.remote) };
  const where = await destinationOf(epic, tasks, base, options.branch);
  const head = { branch: where.branch, owner: await ownerOf(repo, where.remote) };
  // Asked before the push, so that a gh that is missing or logged out leaves nothing half done.
  const known = await findPullRequest(checkout, head);
  if (known?.state === "MERGED" && known.headRefOid === commit)
    return { ...where, how: "merged", url: known.url, commit, warnings: [] };
  if (known?.state !== "OPEN" && (await isAncestor(repo, commit, baseCommit)))
    throw refusal(`${epic.branch} is already in ${nameOf(base)}`, "hekate clean");

  const there = await fetchBranch(repo, where);
  if (there && !(await isAncestor(repo, there, commit))) {
    const ours = Bun.deepEquals(await publishedAs(epic), where);
    const hint = ours ? `hekate sync ${epic.id} takes them in` : "name another branch with --branch";
    throw refusal(`${nameOf(where)} has commits that the epic lacks`, hint);
  }
  await pushCommit(repo, commit, where);
  await notePublished(epic, where, commit);

  const done = { ...where, commit, warnings: await unpushed(epic, base, baseCommit) };
  const report = `${OPEN}\n${clip(redact(options.report).replaceAll(CLOSE, ""), LONGEST_REPORT)}\n${CLOSE}`;
  if (known?.state === "OPEN") {
    await setPullRequestBody(checkout, known, withReport(known.body, report));
    return { ...done, how: "updated", url: known.url };
  }
  const title = redact(await styledSubject(epic, epic.title, workOf(tasks)));
  const draft = options.draft || epic.status !== "complete";
  const url = await createPullRequest(checkout, head, { base: base.branch, title, body: report, draft });
  return { ...done, how: "opened", url };
}

const refusal = (why: string, hint: string) => new HekateError(`${why}; nothing was pushed`, { hint });

async function baseOf({ id, repo, baseBranch }: Epic, typed: string | undefined) {
  const name = typed ?? baseBranch;
  if (!name) throw badInput(`${id} did not start from a branch`, `hekate pr ${id} --base BRANCH`);
  const base = await upstreamOf(repo, name);
  if (!base) throw refusal(`${repo} has no remote`, `git remote add origin URL; or hekate merge ${id}`);
  const baseCommit = await fetchBranch(repo, base);
  if (baseCommit) return { base, baseCommit };
  const push = ["git", "push", base.remote, name].map(shellQuote).join(" ");
  throw refusal(`the base ${base.branch} is not on ${base.remote}`, `${push}; or choose another with --base`);
}

async function destinationOf(epic: Epic, tasks: Task[], base: RemoteBranch, typed: string | undefined) {
  const { repo } = epic;
  const former = await publishedAs(epic);
  const remote = former?.remote ?? (await pushRemoteFor(repo, base));
  if (typed !== undefined) {
    const valid =
      !typed.startsWith("-") && (await tryGit(repo, ["check-ref-format", `refs/heads/${typed}`])).code === 0;
    if (!valid || typed === base.branch)
      throw badInput(
        `--branch ${typed} is ${valid ? "the base itself" : "no name for a branch"}`,
        "as in --branch feat/login",
      );
    return { remote, branch: typed };
  }
  if (former) return former;

  const taken = await branchesOn(repo, remote);
  const name = await conventionalBranch(epic, workOf(tasks), taken);
  if (!name) return { remote, branch: epic.branch };
  const isTaken = taken.some((other) => `${other}/`.startsWith(`${name}/`));
  return { remote, branch: isTaken ? `${name}${epic.id.slice(epic.id.lastIndexOf("-"))}` : name };
}

async function unpushed(epic: Epic, base: RemoteBranch, baseCommit: string): Promise<string[]> {
  const n = Number(await git(epic.repo, ["rev-list", "--count", `${baseCommit}..${epic.base}`, "--"]));
  if (n === 0) return [];
  return [
    `the epic's base holds ${count(n, "unpushed commit")}, which the pull request shows too until ${nameOf(base)} has them`,
  ];
}

/** What people have written around the report stays. */
function withReport(body: string, report: string): string {
  const from = body.indexOf(OPEN);
  const to = body.lastIndexOf(CLOSE);
  if (from < 0 || to < from) return `${body}\n\n${report}`.trim();
  return `${body.slice(0, from)}${report}${body.slice(to + CLOSE.length)}`;
}
