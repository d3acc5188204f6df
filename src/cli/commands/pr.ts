import { type Home, openReconciled } from "../../actions/context.ts";
import { type Published, publishEpic } from "../../actions/pull-request.ts";
import { addFixes } from "../../actions/pull-request-fixes.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { nameOf } from "../../git/remotes.ts";
import { reportMarkdown } from "../../reporting/report-markdown.ts";
import { recordEvent } from "../../store/events.ts";
import { environment } from "../../system/environment.ts";
import { badInput } from "../../system/errors.ts";
import type { Epic } from "../../tasks/epics.ts";
import { requireUncleaned } from "../../tasks/result-commit.ts";
import { tasksOf } from "../../tasks/tasks.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";
import { reportSteered } from "../view/steered.ts";

const WORDS: Record<Published["how"], string> = {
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
  async run({ fix, base, branch, draft = false, json, ...args }) {
    if (environment().worker)
      throw badInput("an agent cannot push", "finish the task; the user opens the pull request");
    if (fix && (draft || base !== undefined || branch !== undefined))
      throw badInput("--fix pushes nothing, so it takes no --base, --branch or --draft", "leave that flag out");
    const home = await openReconciled();
    const { db } = home;
    const epic = await findEpic(db, args.epic);
    if (fix) return takeUpFeedback(home, epic, json);

    await requireUncleaned(epic);
    const wishes = { report: await reportMarkdown(db, epic), base, branch, draft };
    const published = await publishEpic(epic, tasksOf(db, epic.id), wishes);
    const { how, url, commit, warnings } = published;
    if (how !== "merged") recordEvent(db, "epic_pushed", { epic: epic.id, url, commit });
    if (epic.status !== "complete")
      narrate.warn(
        `${epic.id} is ${epic.status}, so this is only what has landed${how === "opened" ? ", as a draft" : ""}`,
      );
    for (const warning of warnings) narrate.warn(warning);
    narrate.log(`${nameOf(published)} ${WORDS[how]}.`);
    report(json, { id: epic.id, ...published }, url);
  },
});

async function takeUpFeedback(home: Home, epic: Epic, json: boolean | undefined): Promise<void> {
  const { url, tasks, remarks } = await addFixes(home.db, home.config, epic);
  for (const remark of remarks) narrate.log(remark);
  const added = tasks.map(({ id, title }) => `Added ${id}: ${title}`);
  const next = `Follow the work with hekate wait ${epic.id}, then push it with hekate pr ${epic.id}.`;
  await reportSteered(
    home,
    epic.id,
    json,
    added.length > 0 ? [...added, next].join("\n") : `${url} has nothing new to fix.`,
  );
}
