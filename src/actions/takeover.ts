import { rmSync } from "node:fs";
import * as v from "valibot";
import { runtimeOf } from "../agents/runtime.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { readKey } from "../providers/keys.ts";
import { providersOf } from "../providers/repo-access.ts";
import { epicView } from "../reporting/status.ts";
import { nearestBand } from "../routing/bands.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { awaitStopped } from "../scheduler/wait.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { waitUntil } from "../system/clock.ts";
import { ATTEMPT_TAG, tagChildren } from "../system/environment.ts";
import { badInput, HekateError } from "../system/errors.ts";
import { identify } from "../system/processes.ts";
import { timing } from "../system/timing.ts";
import type { Epic } from "../tasks/epics.ts";
import { getEpic } from "../tasks/epics.ts";
import { isLanding } from "../tasks/landings.ts";
import { markDelivered, messagesFor } from "../tasks/messages.ts";
import { reopenEpic } from "../tasks/reopen.ts";
import { requireProvider } from "../tasks/steering.ts";
import { getTask, isDone, sessionFor, type Task } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";
import { refuseUngranted } from "../tasks/ungranted.ts";
import { allWorkers, claimWorker, deleteWorker, type WorkerContext } from "../tasks/workers.ts";
import { agentEnvironment } from "../workers/attempt/agent.ts";
import { AFTER_TAKEOVER } from "../workers/attempt/prompts.ts";
import { submitWork } from "../workers/attempt/submit.ts";
import { openWorkspace } from "../workers/attempt/workspace.ts";
import { saveWork } from "../worktrees/save.ts";
import { action, type Context, optionalText } from "./action.ts";
import { findTask } from "./resolve-id.ts";

export type Choice = "land" | "hand back";

type AtTerminal = Context & { choose(): Promise<Choice> };

/** Stops a task's agent, opens its conversation to the person at this terminal, and then does as they choose. */
export const takeover = action({
  input: { task: v.string(), provider: optionalText },
  async run(context: AtTerminal, input) {
    const { db, config } = context;
    await reconcile(db, config);
    const { epic, task } = await findTask(context, input.task);
    refuseUngranted(epic);
    if (epic.owner) {
      const hint = `log in there and run hekate takeover ${task.id}; from here, hekate tell ${task.id} "…" reaches its agent`;
      throw badInput(`the worktree and the conversation of ${task.id} are on ${epic.owner}`, hint);
    }
    try {
      await holdSession(context, task, input.provider?.toLowerCase());
      const { id, state, reason } = getTask(db, task.id);
      return { id, state, reason, epic: epicView(db, getEpic(db, task.epicId)) };
    } finally {
      await reconcile(db, config);
    }
  },
});

async function holdSession(
  { db, config, progress, choose }: AtTerminal,
  task: Task,
  wanted: string | undefined,
): Promise<void> {
  const { id } = task;
  const epic = getEpic(db, task.epicId);
  const providers = providersOf(config, epic);
  if (wanted !== undefined) requireProvider(wanted, providers);
  const provider =
    providers.find(({ name }) => name === (wanted ?? task.pin ?? task.provider)) ??
    nearestBand(task.complexity, providers);
  if (!provider) throw badInput(`no provider of this epic may take ${id}`, "see hekate providers");
  if (epic.baseline === "unknown" || !task.dependsOn.every((blocker) => isDone(getTask(db, blocker)))) {
    throw badInput(
      `${id} cannot start yet: ${task.reason || "the epic has not begun"}`,
      `hekate tell ${id} "…" leaves it a message`,
    );
  }
  const key = await readKey(provider);

  const context = await claimForTakeover(db, config, epic, task);
  try {
    using _tag = tagChildren(ATTEMPT_TAG, context.worker);
    const workspace = await openWorkspace(context, epic, getTask(db, id));
    const { worktree: cwd } = workspace;
    const session = sessionFor(workspace.task, provider);
    const options = { provider, key, session, cwd, checkout: epic.repo, ...agentEnvironment(workspace) };
    progress?.log(`Opening ${id} on ${provider.name}, in ${cwd}. Leave the session when you are done.`);
    await runtimeOf(provider).open(config, { ...options, role: "takeover", access: "work" });
    await saveWork(db, epic, id);

    if ((await choose()) === "land") {
      // The person's result stands, so messages that waited for the agent must not send the task back.
      markDelivered(db, messagesFor(db, id));
      transitionTask(db, id, "finishByHand");
      await submitWork(context, workspace, { kind: "by_hand" });
    } else
      transitionTask(db, id, "handBack", {
        feedback: AFTER_TAKEOVER,
        sessionId: session.id,
        sessionRuntime: provider.runtime,
      });
  } finally {
    // After an error the task is still in one of the two states that these leave.
    transitionTask(db, id, "handBack");
    transitionTask(db, id, "interrupt");
    deleteWorker(db, context.worker);
    rmSync(paths.worker(context.worker), { recursive: true, force: true });
  }
}

/** While this process holds the claim, no runner can take the task. If the process dies, the task is released. */
async function claimForTakeover(db: Db, config: Config, epic: Epic, { id, epicId }: Task): Promise<WorkerContext> {
  transaction(db, () => {
    const task = getTask(db, id);
    const state = isLanding(db, task) ? "landing" : task.state;
    if (allWorkers(db).some(({ taskId, role }) => taskId === id && role === "person")) {
      throw badInput(`${id} has already been taken over`, "end that session first");
    }
    if (!transitionTask(db, id, "takeOver", { reason: `taken over; hekate retry ${id} gives it back` })) {
      throw badInput(`${id} is ${state}, so there is nothing to take over`, `hekate try ${epicId}`);
    }
    reopenEpic(db, epic, { tasks: [id], byHand: true });
    recordEvent(db, "task_taken", { epic: epicId, task: id });
  });
  await awaitStopped(db, config, epicId);
  // A closer that was already at work would take the worktree away.
  const inTheWay = () =>
    allWorkers(db).some((other) => other.taskId === id || (other.epicId === epicId && other.role === "closer"));
  if (!(await waitUntil(() => !inTheWay(), timing().stale)))
    throw new HekateError(`${id}'s runner would not stop`, { hint: "hekate reap" });
  const worker = claimWorker(db, { role: "person", epicId, taskId: id, process: identify(process.pid) ?? null });
  return { db, config, worker, epicId };
}
