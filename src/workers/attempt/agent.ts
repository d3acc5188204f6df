import { admitPrompt } from "../../agents/ask-json.ts";
import { watchLimits } from "../../agents/limits.ts";
import type { AgentTurn } from "../../agents/run-agent.ts";
import { type Outcome, runAgentTurn } from "../../agents/run-agent.ts";
import { actorOf, findBeads } from "../../beads/locate.ts";
import type { Provider } from "../../config/providers.ts";
import { diffText } from "../../git/repository.ts";
import { availabilityOf } from "../../providers/availability.ts";
import { spendOf } from "../../providers/usage.ts";
import type { AgentEvent, LaunchOptions } from "../../runtime/types.ts";
import { bundlesIn } from "../../shortcuts/headless.ts";
import type { Db } from "../../store/database.ts";
import { recordEvent } from "../../store/events.ts";
import { SECOND } from "../../system/clock.ts";
import { paragraphs } from "../../system/text.ts";
import { attemptsOf, updateAttempt } from "../../tasks/attempts.ts";
import { briefing, describeTask } from "../../tasks/briefing.ts";
import { logEntry, logPath, streamLogger } from "../../tasks/log.ts";
import { markDelivered, messagesFor, quoteMessages } from "../../tasks/messages.ts";
import type { TaskChanges } from "../../tasks/tasks.ts";
import { changeOf, sessionFor, type Task, updateTask, updateTaskIn } from "../../tasks/tasks.ts";
import { allWorkers, fenced, updateWorker, type WorkerContext } from "../../tasks/workers.ts";
import { redirectInto } from "../../worktrees/redirect.ts";
import { slotEnvironment } from "../../worktrees/run-script.ts";
import { extraToolsFor } from "./extra-tools.ts";
import type { TurnEnd } from "./hand-in.ts";
import { HAND_IN_SCHEMA, readTurnEnd, UNFINISHED } from "./hand-in.ts";
import { lastSteps } from "./last-steps.ts";
import {
  DESCRIBE_ALL,
  FOLLOW_UP,
  firstPrompt,
  GO_ON,
  handInReminder,
  loopWarning,
  RESUMED,
  workSoFar,
} from "./prompts.ts";
import { takeTurnAtCache } from "./warm-cache.ts";
import type { Workspace } from "./workspace.ts";

/** What keeps an agent, its hooks and its tools to their worktree, and tells them which task is theirs. */
export function agentEnvironment(workspace: Workspace): Pick<LaunchOptions, "env" | "redirect"> {
  const { project: epic, task, worktree } = workspace;
  const beads = findBeads(epic);
  const env = {
    ...slotEnvironment(workspace),
    ...(beads && { BEADS_DIR: beads, BEADS_ACTOR: actorOf(epic.id) }),
    HEKATE_TASK: task.id,
    HEKATE_WORKTREE: worktree,
  };
  return { env, redirect: (inherited) => redirectInto(worktree, epic, inherited) };
}

async function promptFor(
  db: Db,
  { project: epic, task }: Workspace,
  { id, resume }: LaunchOptions["session"],
  messages: string,
) {
  // The conversation is still that of the task which it follows, until a model has replied to this one.
  if (resume && task.follows && !spendOf(db, "taskId", task.id).output)
    return paragraphs(FOLLOW_UP, describeTask(task), task.feedback, messages);
  if (resume) return task.feedback || messages ? paragraphs(RESUMED, task.feedback, messages, DESCRIBE_ALL) : GO_ON;
  const { base, tree } = changeOf(task);
  const begun = attemptsOf(db, task.id).length > 1 || task.origin !== "plan";
  const stat = begun ? await diffText(epic.repo, base, tree, ["--stat"]) : "";
  const session = { id, task: task.id, audience: "agent", read: () => db, write: () => db } as const;
  const bundles = bundlesIn(`${epic.request}\n${task.description}`, { checkout: epic.repo, mode: "exec", session });
  return paragraphs(
    firstPrompt(epic, briefing(db, epic, task), bundles),
    stat && workSoFar(stat, task.summary),
    task.sessionId && lastSteps(task),
    task.feedback,
    messages,
  );
}

/** How often one attempt asks for a hand-in again. Prose counts after the first time. */
const MAX_REMINDERS = 2;

export type FailedRun = Exclude<Outcome, { kind: "finished" }>;

/** Starts or resumes the task's conversation on this provider, and follows it until the agent hands in or cannot. */
export async function runAgent(
  context: WorkerContext,
  workspace: Workspace,
  provider: Provider,
): Promise<TurnEnd | FailedRun> {
  const { db, worker } = context;
  const { project: epic, task } = workspace;
  const session = sessionFor(task, provider);
  const messages = messagesFor(db, task.id, session.resume ? "new" : "all");
  const prompt = await promptFor(db, workspace, session, quoteMessages(messages));
  fenced(context, () => {
    updateAttempt(db, worker, { sessionId: session.id });
    markDelivered(db, messages);
    // The messages are kept as feedback until the agent has replied, so that a crash before then loses none.
    if (session.resume && messages.length > 0)
      updateTask(db, task.id, { feedback: paragraphs(task.feedback, quoteMessages(messages)) });
    updateTaskIn(db, task.id, "working", { reason: `the agent is working on ${provider.name}` });
  });

  using limits = watchLimits(context.config.agents);
  const extraTools = await extraToolsFor(workspace);
  let turn = { provider, session, prompt, limits, extraTools };
  let reminders = 0;
  let warnedOfLoop = false;
  for (;;) {
    const outcome = await runTurn(context, workspace, turn);
    let next: string;
    if (outcome.kind === "looping" && !warnedOfLoop) {
      warnedOfLoop = true;
      next = loopWarning(outcome.reason);
    } else if (outcome.kind === "finished") {
      const end = readTurnEnd(outcome);
      if (end.kind === "hand_in" || reminders++ >= (end.kind === "prose" ? 1 : MAX_REMINDERS)) return end;
      next = handInReminder(end.kind === "prose" ? "in prose" : UNFINISHED[end.why]);
    } else return outcome;
    if (admitPrompt(db, provider, { epicId: epic.id }))
      return availabilityOf(db, provider).error ?? { kind: "stopped" };
    turn = { ...turn, session: { id: session.id, resume: true }, prompt: next };
  }
}

async function runTurn(
  context: WorkerContext,
  workspace: Workspace,
  turn: Pick<AgentTurn, "provider" | "session" | "prompt" | "limits" | "extraTools">,
): Promise<Outcome> {
  const { db, config, worker } = context;
  const { project: epic, task } = workspace;
  const { provider, session } = turn;
  const log = logPath(epic.id, task.key);
  logEntry(log, "prompt", turn.prompt);
  using warming = session.resume ? undefined : await takeTurnAtCache(provider, turn.extraTools ?? []);
  const track = trackProgress(context, task, { sessionId: session.id, sessionRuntime: provider.runtime });
  const outcome = await runAgentTurn(db, config, {
    ...turn,
    complexity: Math.max(task.complexity, task.leastLevel),
    schema: HAND_IN_SCHEMA,
    role: "agent",
    access: "work",
    cwd: workspace.worktree,
    checkout: epic.repo,
    searchPath: epic.searchPath,
    ...agentEnvironment(workspace),
    account: { epicId: epic.id, taskId: task.id, attemptId: worker },
    running: () => allWorkers(db).filter((other) => other.provider === provider.name).length,
    onStart: (agent) => updateWorker(db, worker, { agent, activeAt: Date.now() }),
    onLine: streamLogger(log),
    onEvent(event) {
      if (event.kind === "usage") warming?.[Symbol.dispose]();
      track(event);
    },
  });
  updateWorker(db, worker, { agent: null, tool: null });
  return outcome;
}

/** Keeps the rows of the task, the attempt and the worker up to date with what the agent is doing. */
function trackProgress({ db, worker }: WorkerContext, task: Task, conversation: TaskChanges) {
  let replied = false;
  let activeAt = 0;
  return (event: AgentEvent) => {
    if (event.kind === "started") recordSpawn(db, worker, task);
    // Only a reply shows that there is a conversation to resume, and that the prompt has been read.
    if (event.kind === "reply" && !replied) {
      replied = true;
      updateTask(db, task.id, { ...conversation, feedback: null });
    }
    // Undefined leaves the worker's current tool as it is.
    const tool = event.kind === "reply" ? event.tool : event.kind === "tool_result" ? null : undefined;
    if (tool === undefined && Date.now() - activeAt < 5 * SECOND) return;
    activeAt = Date.now();
    updateWorker(db, worker, { activeAt, tool });
  };
}

function recordSpawn(db: Db, worker: string, task: Task): void {
  const attempt = attemptsOf(db, task.id).at(-1);
  if (attempt?.id !== worker || attempt.spawnedAt) return;
  updateAttempt(db, worker, { spawnedAt: Date.now() });
  const about = { epic: task.epicId, task: task.id, session: attempt.sessionId, provider: attempt.provider };
  recordEvent(db, "agent_started", { ...about, duration_ms: Date.now() - attempt.startedAt });
}
