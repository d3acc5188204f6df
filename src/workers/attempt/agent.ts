import { type Outcome, runAgentTurn } from "../../agents/run-agent.ts";
import { actorOf, findBeads } from "../../beads/locate.ts";
import type { Provider } from "../../config/providers.ts";
import { diffText } from "../../git/repository.ts";
import type { AgentEvent } from "../../runtime/types.ts";
import { bundlesIn } from "../../shortcuts/headless.ts";
import { recordEvent } from "../../store/events.ts";
import { SECOND } from "../../system/clock.ts";
import { attemptsOf, updateAttempt } from "../../tasks/attempts.ts";
import { briefing, paragraphs } from "../../tasks/briefing.ts";
import type { Epic } from "../../tasks/epics.ts";
import { logEntry, logPath, streamLogger } from "../../tasks/log.ts";
import { markDelivered, messagesFor, quoteMessages } from "../../tasks/messages.ts";
import { changeOf, type Task, updateTask, updateTaskIn } from "../../tasks/tasks.ts";
import { allWorkers, fenced, updateWorker, type WorkerContext } from "../../tasks/workers.ts";
import { slotEnvironment, type WorktreeContext } from "../../worktrees/run-script.ts";
import { firstPrompt, GO_ON, RESUMED, workSoFar } from "./prompts.ts";

/** The environment by which an agent, its hooks and its tools know their task. */
export function agentEnvironment(site: WorktreeContext, task: Task) {
  const beads = findBeads(site.epic);
  return {
    ...slotEnvironment(site),
    ...(beads && { BEADS_DIR: beads, BEADS_ACTOR: actorOf(site.epic.id) }),
    HEKATE_TASK: task.id,
    HEKATE_WORKTREE: site.worktree,
  };
}

async function promptFor(
  { db }: WorkerContext,
  epic: Epic,
  task: Task,
  sessionId: string,
  messages: string,
): Promise<string> {
  if (task.sessionId) return task.feedback || messages ? paragraphs(RESUMED, task.feedback, messages) : GO_ON;
  const { base, tree } = changeOf(task);
  const stat =
    attemptsOf(db, task.id).length > 1 || task.origin !== "plan"
      ? await diffText(epic.repo, base, tree, ["--stat"])
      : "";
  const session = { id: sessionId, task: task.id, audience: "agent", read: () => db, write: () => db } as const;
  const bundles = bundlesIn(`${epic.request}\n${task.description}`, { checkout: epic.repo, mode: "exec", session });
  return paragraphs(
    firstPrompt(epic, briefing(db, epic, task), bundles),
    stat && workSoFar(stat, task.summary),
    task.feedback,
    messages,
  );
}

/** Starts or resumes the task's conversation on this provider, and follows it to its end. */
export async function runAgent(
  context: WorkerContext,
  site: WorktreeContext,
  task: Task,
  provider: Provider,
): Promise<Outcome> {
  const { db, config, worker } = context;
  const { epic } = site;
  const messages = messagesFor(db, task.id, task.sessionId ? "new" : "all");
  const session = { id: task.sessionId ?? crypto.randomUUID(), resume: task.sessionId !== null };
  const prompt = await promptFor(context, epic, task, session.id, quoteMessages(messages));
  const log = logPath(epic.id, task.key);
  logEntry(log, "prompt", prompt);
  fenced(context, () => {
    updateAttempt(db, worker, { sessionId: session.id });
    markDelivered(db, messages);
    // Feedback stands until the agent has replied, so that a crash before then loses no message.
    if (session.resume && messages.length > 0)
      updateTask(db, task.id, { feedback: paragraphs(task.feedback, quoteMessages(messages)) });
    updateTaskIn(db, task.id, "working", { reason: `the agent is working on ${provider.name}` });
  });

  let [heard, activeAt] = [false, 0];
  function onEvent(event: AgentEvent): void {
    if (event.kind === "started") noteSpawn(context, task, provider);
    // Only a reply shows that there is a conversation to resume, and that the prompt has been read.
    if (!heard && event.kind === "reply") {
      heard = true;
      updateTask(db, task.id, { sessionId: session.id, feedback: null });
    }
    const tool = event.kind === "reply" ? event.tool : event.kind === "tool_result" ? null : undefined;
    if (tool === undefined && Date.now() - activeAt < 5 * SECOND) return;
    activeAt = Date.now();
    updateWorker(db, worker, { activeAt, tool });
  }

  const outcome = await runAgentTurn(db, config, {
    ...{ provider, session, prompt, role: "agent", access: "work" },
    cwd: site.worktree,
    checkout: epic.repo,
    searchPath: epic.searchPath,
    env: agentEnvironment(site, task),
    account: { epicId: epic.id, taskId: task.id, attemptId: worker },
    running: () => allWorkers(db).filter((other) => other.provider === provider.name).length,
    onStart: (agent) => updateWorker(db, worker, { agent, activeAt: Date.now() }),
    onLine: streamLogger(log),
    onEvent,
  });
  updateWorker(db, worker, { agent: null, tool: null });
  return outcome;
}

function noteSpawn({ db, worker }: WorkerContext, task: Task, provider: Provider): void {
  const attempt = attemptsOf(db, task.id).at(-1);
  if (attempt?.id !== worker || attempt.spawnedAt) return;
  updateAttempt(db, worker, { spawnedAt: Date.now() });
  const about = { epic: task.epicId, task: task.id, session: attempt.sessionId };
  recordEvent(db, "agent_started", { ...about, provider: provider.name, duration_ms: Date.now() - attempt.startedAt });
}
