import type { Context } from "../../actions/action.ts";
import { openPullRequest } from "../../actions/pull-request.ts";
import { fixPullRequest } from "../../actions/pull-request-fixes.ts";
import { nameOf } from "../../git/remotes.ts";
import { badInput } from "../../system/errors.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

const WORDS = {
  opened: "has a new pull request",
  updated: "and its pull request are up to date",
  merged: "has been merged; hekate clean removes what is left here",
};

export default command({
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
    narrate.log(`${nameOf(published)} ${WORDS[published.how]}.`);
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
