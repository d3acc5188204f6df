import { withoutBeadsHooks } from "../../beads/git-hooks.ts";
import { handOver } from "../../git/clone/objects.ts";
import { missingIdentity } from "../../git/commits.ts";
import { git } from "../../git/git.ts";
import { refs, saveTree } from "../../git/refs.ts";
import { treeOf } from "../../git/repository.ts";
import { refreshWorktree, resetHead } from "../../git/worktrees.ts";
import { commitMessage } from "../../landing/commit-message.ts";
import { HekateError } from "../../system/errors.ts";
import { timing } from "../../system/timing.ts";
import { changeOf, type Task, updateTask } from "../../tasks/tasks.ts";
import type { WorkerContext } from "../../tasks/workers.ts";
import { runScript } from "../../worktrees/run-script.ts";
import type { Workspace } from "./workspace.ts";

export type CommitResult = { kind: "refused"; subject: string; output: string } | { kind: "committed"; tree: string };

/** Commits the saved work as one commit, so that the repository's own hooks run on it. */
export async function commitWork({ db }: WorkerContext, workspace: Workspace, saved: Task): Promise<CommitResult> {
  const { project: epic, worktree } = workspace;
  const { base, tree } = changeOf(saved);
  await refreshWorktree(epic, worktree);
  await resetHead(epic, worktree, base);
  await git(worktree, ["read-tree", "--reset", tree]);

  const message = await commitMessage(db, epic, saved);
  // Nobody is there to unlock a signing key, and git must leave no background process running.
  const settings = "-c commit.gpgSign=false -c gc.auto=0 -c maintenance.auto=false -c core.fsmonitor=false";
  const plain = `exec git ${settings} commit --quiet --allow-empty --cleanup=whitespace --file=-`;
  const options = { stdin: message, env: await missingIdentity(worktree), timeoutMs: timing().git };
  const { killed, passed, output } = await runScript(workspace, withoutBeadsHooks(plain, epic), options);
  if (killed) throw new HekateError("git commit was killed");
  if (!passed) return { kind: "refused", subject: message.split("\n")[0] ?? "", output };

  // A hook may have reformatted the files.
  const head = await git(worktree, ["rev-parse", "HEAD"]);
  const committed = await treeOf(worktree, head);
  await handOver(epic, worktree, [head]);
  await saveTree(epic.repo, refs.work(epic.id, saved.key), committed, head);
  updateTask(db, saved.id, { tree: committed });
  return { kind: "committed", tree: committed };
}
