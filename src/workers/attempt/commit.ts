import { handOver } from "../../git/clone/objects.ts";
import { git } from "../../git/git.ts";
import { refs, saveTree } from "../../git/refs.ts";
import { refreshWorktree, resetHead } from "../../git/worktrees.ts";
import { commitMessage, splitTrailers } from "../../landing/commit-message.ts";
import { maskKnown } from "../../system/redact.ts";
import { oneLine } from "../../system/text.ts";
import type { Epic } from "../../tasks/epics.ts";
import { addEpicNote } from "../../tasks/epics.ts";
import type { Task } from "../../tasks/tasks.ts";
import { changeOf, updateTask } from "../../tasks/tasks.ts";
import type { WorkerContext } from "../../tasks/workers.ts";
import { commitWithHooks, tryPreCommit } from "../../worktrees/commit-hooks.ts";
import { leaseWorktree } from "../../worktrees/pool.ts";
import { prepareWorktree } from "../../worktrees/prepare.ts";
import type { Workspace } from "./workspace.ts";

export type CommitResult =
  /** `blame` is "machine" if no change could have passed, and "unclear" if the hooks refuse an empty commit alike. */
  | { kind: "refused"; subject: string; output: string; blame: "work" | "unclear" | "machine" }
  | { kind: "committed"; tree: string };

/** What a shell, or a hook's `#!` line, says of a program that is not installed. */
const MISSING_PROGRAM =
  /command not found|: \d+: [^\n]+: not found|^(?:\/usr\/bin\/)?env: .*No such file|cannot (?:run|exec) /m;

/** Hook managers let a commit through when they themselves are missing. */
const SKIPPED_HOOK = /^.*(?:Can't find lefthook|command not found|: not found|hook was ignored).*$/m;

/** Commits the saved work as one commit, so that the repository's own hooks run on it. */
export async function commitWork(context: WorkerContext, workspace: Workspace, saved: Task): Promise<CommitResult> {
  const { db } = context;
  const { project: epic, worktree } = workspace;
  const { base, tree } = changeOf(saved);
  await refreshWorktree(epic, worktree);
  const trailers = await trailersOf(worktree, saved);
  updateTask(db, saved.id, { trailers });
  await resetHead(epic, worktree, base);
  await git(worktree, ["read-tree", "--reset", tree]);

  const message = await commitMessage(db, epic, { ...saved, trailers });
  const { passed, output } = await commitWithHooks(workspace, message);
  if (!passed) {
    const blame = await blameFor(context, epic, base, output);
    return { kind: "refused", subject: message.split("\n")[0] ?? "", output, blame };
  }
  const [skipped] = SKIPPED_HOOK.exec(output) ?? [];
  if (skipped) addEpicNote(db, epic.id, `A commit hook may not have run: ${oneLine(skipped, 200)}`);

  // A hook may have reformatted the files, or added to the message.
  const [head = "", committed = "", ...lines] = (
    await git(worktree, ["log", "-1", "--no-show-signature", "--no-notes", "--format=%H%n%T%n%B"])
  ).split("\n");
  await handOver(epic, worktree, [head]);
  await saveTree(epic.repo, refs.work(epic.id, saved.key), committed, head);
  updateTask(db, saved.id, { tree: committed, commitMessage: maskKnown(lines.join("\n")) });
  return { kind: "committed", tree: committed };
}

/** Those of the agent's own commits and of its hand-ins. A hand-in's replace earlier ones with the same key. */
async function trailersOf(worktree: string, { base, trailers, commitBody, summary }: Task): Promise<string[]> {
  const format = "--format=%(trailers:only,unfold)";
  const own = ["--first-parent", "--no-merges", "--reverse", "HEAD", "--not", `${base}`, "--remotes", "--"];
  const committed = (await git(worktree, ["log", "--no-show-signature", format, ...own])).split("\n");
  const given = [summary, commitBody ?? ""].flatMap((text) => splitTrailers(text).trailers);
  const keyOf = (trailer: string) => trailer.split(":")[0]?.toLowerCase();
  const replaced = new Set(given.map(keyOf));
  const earlier = trailers.filter((trailer) => !replaced.has(keyOf(trailer)));
  return [...new Set([...earlier, ...committed.filter((line) => line && !line.startsWith("Hekate-")), ...given])];
}

async function blameFor({ config }: WorkerContext, epic: Epic, base: string, output: string) {
  using lease = await leaseWorktree(config, epic);
  await prepareWorktree(lease, { commit: base });
  const control = await tryPreCommit(lease);
  const gist = (text: string) => text.replace(/\[exit \d+\]$|\d+|\S*\/worktrees\/\S+/g, "").trim();
  if (!control.passed && gist(control.output) === gist(output))
    return MISSING_PROGRAM.test(output) ? "machine" : "unclear";
  // The hook may call the program only for staged files, or it may be the message's hook.
  return MISSING_PROGRAM.test(output) ? "unclear" : "work";
}
