// What an agent is told. Each prompt starts with fixed words, so that no task's text is read as a slash command.

import { formatScriptResult } from "../../checks/output.ts";
import { PORTS_PER_SLOT } from "../../config/ports.ts";
import type { Merge } from "../../git/commits.ts";
import { clip, listSome, paragraphs } from "../../system/text.ts";
import { section } from "../../tasks/briefing.ts";
import type { Epic } from "../../tasks/epics.ts";
import type { Task } from "../../tasks/tasks.ts";
import type { ScriptResult } from "../../worktrees/run-script.ts";

function rules({ recipe }: Epic): string {
  const commands = recipe.checks.map(({ run }) => `\`${run}\``).join(", ");
  return [
    "- Work only in this folder, a clone of your own. Other agents do the other tasks, so keep to yours.",
    "- Do not push. You need not commit: all that you leave here is committed for you, unless git ignores it. So delete your scratch files, logs and backups.",
    recipe.setup && `- Dependencies are installed (\`${recipe.setup}\`). Install only what your task adds.`,
    `- The ${PORTS_PER_SLOT} ports from $HEKATE_PORT are yours, and $PORT is set. Any other port may be another agent's. Stop what you start.`,
    "- Do not delete, skip or weaken existing tests, unless your task changes what they test.",
    commands &&
      `- The work must pass ${commands}. Run that as \`hekate check\` before you finish; its result is reused.`,
    "- Nobody is watching. Decide what you reasonably can. Ask only what a person must decide.",
    "- End by handing in through structured output, in a reply with no other tool call. Say `done` only when all of the task is done, even if you are told to hand in sooner.",
  ]
    .filter(Boolean)
    .join("\n");
}

export function firstPrompt(epic: Epic, briefing: string, bundles: string): string {
  return paragraphs(
    "You are a coding agent with one task to finish.",
    briefing,
    bundles,
    section("How to work", rules(epic)),
  );
}

export const GO_ON = "You were interrupted. Your files are as you left them. Go on with your task from where you were.";

export const RESUMED = "Your task is not finished yet.";

export const FOLLOW_UP =
  "Your task has landed, and here is a new one that follows it up. Your folder now holds the epic's latest work, so read a file again before you edit it. The same rules hold. This becomes a commit of its own: when you hand in, describe only this change.";

export const DESCRIBE_ALL =
  "Then hand in again. That replaces any earlier hand-in, so describe the task's whole change, not only this step.";

/** `how` completes "Your turn ended …". */
export function handInReminder(how: string): string {
  return `Your task is not handed in: your turn ended ${how}. Look at what is really done. If work is left, go on with it. Then hand in through structured output, in a reply with no other tool call. A question for the user, or what blocks you, is handed in too.`;
}

export const AFTER_BLOCKED =
  "You handed in as blocked. Look again for a way to finish that keeps to the task and its rules. If there is none, hand in as blocked again, and the user will be asked.";

export function workSoFar(stat: string, summary: string): string {
  const intro = "An earlier conversation began this task. Its work is in this folder, so build on it:";
  return section("Work so far", paragraphs(intro, clip(stat, 3000), summary && `Its last note: ${summary}`));
}

/** The task's feedback with this paragraph added, unless it is already there. */
export function withFeedback({ feedback }: Pick<Task, "feedback">, paragraph: string): string {
  return feedback?.includes(paragraph) ? feedback : paragraphs(feedback, paragraph);
}

export const WORKTREE_LOST =
  "Your worktree was deleted, and has been made again from what was last saved. Your latest changes may be missing: look at the files, and make again what is not there.";

export const movedTo = (worktree: string) => `Your work is now in ${worktree}. Do not use any earlier folder.`;

export const AFTER_HOOK_PAUSE =
  "The repository's commit hooks could not run, which was not your fault. Your files are as you left them. Hand in again.";

export const AFTER_UNUSABLE =
  "The earlier conversation could not go on. Do not open images, PDFs or very large files: this model may not take them.";

export const AFTER_BAD_REPLY =
  "The earlier conversation could not go on, because its replies could not be used. Keep each reply short, and write a large file in several steps.";

export function loopWarning(what: string): string {
  return `You were stopped because you are in a loop: ${what}\n\nRepeating that will give the same result again. Work out why, and try another way. If there is none, hand in as blocked. Commands that you left in the background have been ended.`;
}

export function overLimit(what: string): string {
  return `Your last attempt was ended: ${what}. Your files are as you left them. Finish the task by the shortest way, or hand in as blocked.`;
}

export const STALLED =
  "You went silent for too long and were stopped. Go on with your task, and avoid commands that wait for input.";

export const AFTER_TAKEOVER =
  "The user has worked on this task in your worktree, and hands it back. See what changed, and finish it.";

export const NO_CHANGE =
  "You ended without changing any file. Make the change that the task needs. If the work is already there, hand in `already_done` and say where it is.";

export function conflictPrompt({ conflicts, clashes }: Merge, list: string | undefined): string {
  return paragraphs(
    `Other work has landed, and it is now in your worktree. It conflicts with yours in ${listSome(conflicts, 30)}.`,
    clip(clashes.map(({ message }) => message).join("\n"), 4000),
    "Between the markers, what has landed comes first and yours second. Resolve each conflict so that both changes survive, and remove the markers.",
    list &&
      `Some conflicts have no markers. ${list} lists them and says where both versions are. Resolve each, and then delete that file.`,
  );
}

export function unresolvedPrompt(files: string[]): string {
  return `Conflicts are still marked or listed in ${listSome(files, 30)}. Resolve each so that both changes survive, and then remove its markers or the file that lists it.`;
}

export function setupFailed(result: ScriptResult): string {
  return paragraphs(
    "Setting up this worktree failed, so dependencies may be missing:",
    formatScriptResult(result, 3000),
  );
}

export function commitRefused(subject: string, output: string): string {
  return paragraphs(
    `The repository's commit hooks refused your work, with the subject "${subject}":`,
    clip(output, 6000),
    "Fix what they complain of. To reword the subject, hand in a `commit_subject`. Trailers such as `Signed-off-by: …` go in the last paragraph of `commit_body`.",
  );
}

export function reviewFailed(findings: string[]): string {
  return paragraphs(
    "A review of your change found this:",
    clip(findings.map((each) => `- ${each}`).join("\n"), 8000),
    "Fix each point.",
  );
}
