import { openHome } from "../../actions/context.ts";
import { formatScriptResult, lockExclusive, runCheck } from "../../checks/run-check.ts";
import { requireRepository } from "../../git/repository.ts";
import { resolveRecipe } from "../../planning/project-config.ts";
import { environment } from "../../system/environment.ts";
import { EXIT, type ExitCode } from "../../system/errors.ts";
import { runInteractive } from "../../system/run.ts";
import { getEpic } from "../../tasks/epics.ts";
import { getTask } from "../../tasks/tasks.ts";
import { snapshotWork } from "../../worktrees/pool.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, printJson, report } from "../output.ts";

const NO_CHECK = "No check applies.";

export default command({
  summary: "Run the project's check; in an agent's worktree, its result is reused for landing",
  examples: ["hekate check"],
  args: { ...jsonFlag },
  run({ json }) {
    const { task, worktree } = environment();
    return task && worktree ? checkTask(task, worktree, json) : checkCheckout(json);
  },
});

/** On a snapshot in a clean worktree, exactly as landing will. */
async function checkTask(id: string, worktree: string, json: boolean | undefined): Promise<ExitCode> {
  const home = openHome();
  const task = getTask(home.db, id);
  const epic = getEpic(home.db, task.epicId);
  const base = task.base ?? epic.base;
  const result = await runCheck(
    home,
    epic,
    { base, tree: (await snapshotWork(epic, worktree, base)).tree },
    { retryRed: true },
  );
  const passed = result?.passed !== false;
  const verdict = `The check ${passed ? "passed" : "failed"}${result?.cached ? ", as it last did on these same files" : ""}.`;
  const document = {
    passed,
    cached: result?.cached ?? false,
    command: result?.command ?? null,
    output: result?.output ?? "",
  };
  report(json, document, result ? `${formatScriptResult(result, 20_000)}\n${verdict}` : NO_CHECK);
  return passed ? EXIT.done : EXIT.failed;
}

/** In place, in the user's own checkout and environment. */
async function checkCheckout(json: boolean | undefined): Promise<ExitCode> {
  const repository = await requireRepository(process.cwd());
  const { checks, exclusive } = (await resolveRecipe(repository.repo, "HEAD")).recipe;
  using _turn = exclusive ? await lockExclusive(repository) : undefined;
  let failed: string | undefined;
  for (const { run } of checks) {
    narrate.log(`$ ${run}`);
    const code = await runInteractive(["sh", "-c", json ? `exec >&2\n${run}` : run], { cwd: repository.repo });
    failed = code === 0 ? undefined : run;
    if (failed) break;
  }
  if (json) printJson({ passed: !failed, cached: false, command: failed ?? checks.at(-1)?.run ?? null });
  else narrate.log(checks.length === 0 ? NO_CHECK : `The check ${failed ? "failed" : "passed"}.`);
  return failed ? EXIT.failed : EXIT.done;
}
