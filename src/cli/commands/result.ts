// Commands that take an epic's result.

import * as v from "valibot";
import type { Context } from "../../actions/action.ts";
import { clean } from "../../actions/clean.ts";
import { merge } from "../../actions/merge.ts";
import { openPullRequest } from "../../actions/pull-request.ts";
import { fixPullRequest } from "../../actions/pull-request-fixes.ts";
import { readDiff } from "../../actions/report.ts";
import { revert } from "../../actions/revert.ts";
import { sync } from "../../actions/sync.ts";
import { tryEpic } from "../../actions/try.ts";
import type { Landing } from "../../actions/wait.ts";
import { formatScriptResult } from "../../checks/output.ts";
import { whole } from "../../config/values.ts";
import { nameOf } from "../../git/remotes.ts";
import { badInput, EXIT, type ExitCode } from "../../system/errors.ts";
import { shellQuote } from "../../system/text.ts";
import { detachFlag, epicArgument, epicOrTaskArgument, readFlag, taskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, print, printJson, report } from "../output.ts";

export const diffCommand = command({
  summary: "Show what an epic or a task has changed",
  examples: ["hekate diff oauth", "hekate diff oauth.tokens --stat"],
  args: {
    ...epicOrTaskArgument,
    attempt: { type: "string", valueHint: "N", description: "A task's work as that attempt left it; the first is 1" },
    stat: { type: "boolean", description: "Only the files and their counts" },
    ...jsonFlag,
  },
  async run({ id, stat, json, ...args }, context) {
    const attempt = readFlag("attempt", args.attempt, v.optional(whole(1)), "1");
    const { isTTY } = process.stdout;
    // Into a pipe it is a patch, and must stay exact whatever the files' encoding.
    const encoding = json || isTTY ? "utf8" : "latin1";
    const result = await readDiff(context, { id, attempt, stat, binary: !isTTY, encoding });
    if (json) printJson(result);
    else if (!result.diff) narrate.log(`${result.id} has changed nothing yet.`);
    else if (isTTY) print(result.diff);
    else process.stdout.write(Buffer.from(`${result.diff}\n`, encoding));
  },
});

export const tryCommand = command({
  summary: "Set up a worktree of an epic's result, and print its path",
  examples: ['cd "$(hekate try oauth)"'],
  args: { ...epicArgument, ...jsonFlag },
  async run({ epic, json }, context) {
    const { id, path, commit, env, setup, kept, hasOwnEnv } = await tryEpic(context, { epic });
    for (const other of kept) narrate.log(`${other} holds your changes to an earlier result, and stays as it is.`);
    if (setup?.passed === false)
      narrate.error(`the worktree is there, but its set-up failed:\n${formatScriptResult(setup, 3000)}`);

    const settings = Object.entries(env).map(([name, value = ""]) => `${name}=${shellQuote(value)}`);
    if (hasOwnEnv) narrate.log(`It was set up with: export ${settings.join(" ")}`);
    report(json, { id, path, commit, env }, path);
    return setup?.passed === false ? EXIT.failed : EXIT.done;
  },
});

const MERGED = {
  "fast-forward": "was merged into",
  merge: "was merged into",
  squash: "was squashed into",
  already: "is already in",
};

export const mergeCommand = command({
  summary: "Merge an epic's result into the branch that you have checked out",
  examples: ["hekate merge oauth", "hekate merge --squash"],
  args: { ...epicArgument, squash: { type: "boolean", description: "As one commit" }, ...jsonFlag },
  async run({ epic, squash, json }, context) {
    const { branch, anyLanded, ...merged } = await merge(context, { epic, squash });
    const text =
      merged.how === "already" && !anyLanded
        ? `Nothing of ${merged.id} has landed, so nothing was merged.`
        : `${branch} ${MERGED[merged.how]} ${merged.into} (${merged.commit.slice(0, 8)}).`;
    report(json, merged, text);
  },
});

const PUBLISHED = {
  opened: "has a new pull request",
  updated: "and its pull request are up to date",
  merged: "has been merged; hekate clean removes what is left here",
};

export const prCommand = command({
  summary: "Push an epic's result, and open or update its pull request",
  examples: ["hekate pr oauth", "hekate pr oauth --fix"],
  args: {
    ...epicArgument,
    fix: { type: "boolean", description: "Push nothing; add tasks for failed CI runs and unresolved review comments" },
    base: { type: "string", valueHint: "BRANCH", description: "Merge into this; by default where the epic started" },
    branch: { type: "string", valueHint: "NAME", description: "Push under this name" },
    draft: { type: "boolean", description: "Open it as a draft" },
    ...jsonFlag,
  },
  async run({ epic, fix, base, branch, draft, json }, context) {
    if (fix && (draft || base !== undefined || branch !== undefined))
      throw badInput("--fix pushes nothing, so it takes no --base, --branch or --draft", "leave that flag out");
    if (fix) return addFixes(context, epic, json);
    const published = await openPullRequest(context, { epic, base, branch, draft });
    for (const warning of published.warnings) narrate.warn(warning);
    narrate.log(`${nameOf(published)} ${PUBLISHED[published.how]}.`);
    report(json, published, published.url);
  },
});

async function addFixes(context: Context, id: string | undefined, json: boolean | undefined): Promise<void> {
  const { epic, url, tasks, remarks } = await fixPullRequest(context, { epic: id });
  for (const remark of remarks) narrate.log(remark);
  const added = tasks.map(({ id, title }) => `Added ${id}: ${title}`);
  const next = `Follow the work with hekate wait ${epic.id}, then push it with hekate pr ${epic.id}.`;
  report(json, epic, added.length > 0 ? [...added, next].join("\n") : `${url} has nothing new to fix.`);
}

export const syncCommand = command({
  summary: "Bring the base branch's newer commits into an epic, through its check",
  examples: ["hekate sync oauth", "hekate sync --from origin/main"],
  args: {
    ...epicArgument,
    from: { type: "string", valueHint: "REF", description: "Merge this in place of the base branch" },
    ...detachFlag,
    ...jsonFlag,
  },
  async run({ epic, from, detach, json }, context) {
    const synced = await sync(context, { epic, from, detach });
    if (synced.tasks.length > 0) return reportLanding(synced, { detach, json });
    return report(json, synced.epic, `${synced.epic.id} is up to date with ${synced.base}.`);
  },
});

export const revertCommand = command({
  summary: "Take one landed task out of its epic, through the check",
  examples: ["hekate revert oauth.routes"],
  args: { ...taskArgument, ...detachFlag, ...jsonFlag },
  run: async (args, context) => reportLanding(await revert(context, { task: args.task, detach: args.detach }), args),
});

export const cleanCommand = command({
  summary: "Remove the branches, refs, logs and worktrees of this repository's merged epics",
  examples: ["hekate clean --dry-run", "hekate clean"],
  args: {
    epic: { type: "positional", required: false, description: "Only this epic" },
    "dry-run": { type: "boolean", description: "Only say what would be removed" },
    ...jsonFlag,
  },
  async run(args, context) {
    const dryRun = args["dry-run"] ?? false;
    const outcomes = await clean(context, { epic: args.epic, dryRun });
    const lines = outcomes.flatMap(({ id, action, reason, kept }) => [
      `${id}: ${action}, ${reason}`,
      ...kept.map((line) => `  ${line}`),
    ]);
    report(args.json, { dry_run: dryRun, epics: outcomes }, lines.join("\n") || "There is nothing to clean.");
    return outcomes.some(({ action }) => action === "failed") ? EXIT.failed : EXIT.done;
  },
});

type Flags = { json: boolean | undefined; detach: boolean | undefined };

/** Prints what became of the tasks that `sync` or `revert` queued. */
function reportLanding({ epic, tasks, failed, waiting }: Landing, { json, detach }: Flags): ExitCode {
  const lines = tasks.map(({ id, title, reason }) => `${title} (${id}): ${reason || "waiting to land"}`);
  report(json, epic, [...lines, `${epic.id} is ${epic.status}${epic.reason && `: ${epic.reason}`}.`].join("\n"));
  if (detach) return EXIT.done;
  if (failed) return EXIT.failed;
  return waiting ? EXIT.needsPerson : EXIT.done;
}
