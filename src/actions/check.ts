import { lockExclusive } from "../checks/executor.ts";
import { runCheck } from "../checks/run-check.ts";
import { checkoutAround, requireRepository, resolveCommit } from "../git/repository.ts";
import { resolveRecipe } from "../planning/project-config.ts";
import { badInput } from "../system/errors.ts";
import { runInteractive } from "../system/run.ts";
import { getEpic } from "../tasks/epics.ts";
import { getTask } from "../tasks/tasks.ts";
import { runScript, type ScriptResult, type WorktreeContext } from "../worktrees/run-script.ts";
import { snapshotWork } from "../worktrees/save.ts";
import { adoptWorkerEnvironment, borrowRemoteAccess } from "../worktrees/worker-environment.ts";
import { action, type Context, option } from "./action.ts";

/** The shell's exit code for a program that it cannot find. */
const NOT_INSTALLED = 127;

const WAITING = "Other checks are using the machine. This one starts by itself in its turn; do not start it again.";

/** Runs the project's check. In the user's checkout its output goes to this process's stdout, or stderr. */
export const check = action({
  input: { outputToStderr: option },
  agents: "allowed",
  async run(context, { outputToStderr }) {
    const { actor } = context;
    if (actor.kind === "agent" && actor.task && actor.worktree)
      return { where: "snapshot" as const, result: await checkTask(context, actor.task, actor.worktree) };
    return { where: "checkout" as const, result: await checkCheckout(context, outputToStderr) };
  },
});

/** On a snapshot in a clean worktree, exactly as landing will. */
async function checkTask({ db, config, progress }: Context, id: string, worktree: string) {
  const task = getTask(db, id);
  const epic = getEpic(db, task.epicId);
  const base = task.base ?? epic.base;
  using adopted = adoptWorkerEnvironment();
  if (!adopted) return await checkInPlace({ config, project: epic, worktree });
  const { tree } = await snapshotWork(epic, worktree, base);
  const onWait = (waiting: boolean) => progress?.log(waiting ? WAITING : "The check has started.");
  return await runCheck(
    { db, config: await borrowRemoteAccess(config) },
    epic,
    { base, tree },
    { retryRed: true, onWait },
  );
}

/** With only the agent's own environment to go by, nothing may be stored or set up that landing would reuse. */
async function checkInPlace(context: WorktreeContext) {
  let result: ScriptResult | undefined;
  for (const { run, timeout } of context.project.recipe.checks) {
    result = await runScript(context, run, { timeoutMs: timeout, env: { CI: "true" } });
    if (!result.passed) break;
  }
  return result && { ...result, cached: false };
}

/** In place, with the user's own environment. */
async function checkCheckout({ cwd, progress }: Context, toStderr: boolean) {
  const repository = await requireRepository(cwd);
  const top = (await checkoutAround(cwd)) ?? repository.repo;
  const { checks, exclusive } = (await resolveRecipe(top, "HEAD")).recipe;
  using _turn = exclusive ? await lockExclusive(repository) : undefined;
  const waiting = [...checks];
  let command: string | null = null;
  for (let check = waiting.shift(); check; check = waiting.shift()) {
    const { run, optional, fallback = [] } = check;
    progress?.log(`$ ${run}`);
    const code = await runInteractive(["sh", "-c", toStderr ? `exec >&2\n${run}` : run], { cwd: top });
    if (optional && code === NOT_INSTALLED) {
      progress?.warn("That guessed step cannot run here, so it is left out.");
      waiting.unshift(...fallback);
    } else if (code === 0) command = run;
    else return { passed: false, cached: false, command: run };
  }
  return { passed: true, cached: false, command };
}

/** What would run in this repository. Nothing is run. */
export const showCheck = action({
  input: {},
  agents: "allowed",
  async run({ cwd }) {
    const { repo, base } = await headOf(cwd);
    const { recipe, uncovered } = await resolveRecipe(repo, base);
    const checks = recipe.checks.map(({ run, paths }) => ({ run, paths }));
    return { setup: recipe.setup ?? null, checks, uncovered };
  },
});

async function headOf(cwd: string) {
  const repo = (await checkoutAround(cwd)) ?? (await requireRepository(cwd)).repo;
  const base = await resolveCommit(repo, "HEAD");
  if (!base) throw badInput(`${repo} has no commit to read`, 'make one: git commit --allow-empty -m "Start"');
  return { repo, base };
}
