// The steps that give and learn lessons. They act only for agents, and load the rest of memory only when needed.

import { resolve } from "node:path";
import type { Agent } from "../../memory/agent-events.ts";
import type { Action } from "../../memory/evidence.ts";
import type { Db } from "../../store/database.ts";
import { environment } from "../../system/environment.ts";
import { orUndefined } from "../../system/errors.ts";
import type { HookCall, Step } from "../call.ts";

const gates = () => import("../../memory/gates.ts");
const agentEvents = () => import("../../memory/agent-events.ts");

export const giveStartingLessons: Step = async (call) => {
  const agent = isAgent(call) && agentOf(call);
  return agent ? { context: await (await agentEvents()).atTaskStart(agent) } : undefined;
};

export const warnOfKnownFailure: Step = async (call) => {
  const command = isAgent(call) && commandOf(call);
  const db = command && call.read();
  const agent = db && (await gates()).mayWarn(db, command, worktreeOf(call)) && agentOf(call);
  return agent ? { context: await (await agentEvents()).beforeCommand(agent, command) } : undefined;
};

export const answerFailure: Step = async (call) => {
  const command = isAgent(call) && call.payload.is_interrupt !== true && commandOf(call);
  const agent = command && agentOf(call);
  if (!agent) return undefined;
  return { context: await (await agentEvents()).afterFailure(agent, command, call.payload.error ?? "") };
};

export const learnFromSuccess: Step = async (call) => {
  const action = isAgent(call) && actionOf(call);
  const db = action && call.read();
  const agent = db && (await gates()).awaitsEvidence(db, call.payload.session_id) && agentOf(call);
  if (agent) await (await agentEvents()).afterSuccess(agent, action);
  return undefined;
};

const isAgent = ({ inside }: HookCall) => inside?.role === "agent";
const worktreeOf = ({ inside, payload }: HookCall) => inside?.worktree ?? payload.cwd;

/** Nothing when memory is switched off. */
function agentOf(call: HookCall): Agent | undefined {
  const { payload, inside } = call;
  const settings = call.config().memory;
  if (!settings.enabled) return undefined;
  const db = call.write();
  const task = inside?.task;
  const worktree = worktreeOf(call);
  const checkout = environment().checkout || worktree;
  return { db, settings, session: payload.session_id, task, worktree, checkout, readTask: () => taskOf(db, task) };
}

/** A lesson is worth keeping even if its task's row is gone. */
async function taskOf(db: Db, id: string | undefined) {
  if (!id) return undefined;
  const { getTask } = await import("../../tasks/tasks.ts");
  return orUndefined(() => getTask(db, id));
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);

function commandOf({ payload }: HookCall): string | undefined {
  return payload.tool_name === "Bash" ? text(payload.tool_input.command) : undefined;
}

function actionOf(call: HookCall): Action | undefined {
  const { tool_name: tool = "", tool_input: input, tool_response: response } = call.payload;
  const command = commandOf(call);
  if (command) {
    const { backgroundTaskId, interrupted } = Object(response) as Record<string, unknown>;
    return { command, finished: !(input.run_in_background || backgroundTaskId || interrupted) };
  }
  const patched = tool === "apply_patch" && /^\*\*\* \w+ File: (.+)$/m.exec(text(input.command) ?? "")?.[1];
  if (patched) return { file: resolve(call.payload.cwd, patched) };
  const file = /^(?:Write|\w*Edit)$/.test(tool) && text(input.file_path ?? input.notebook_path);
  if (!file) return undefined;
  const from = text(input.old_string);
  const to = text(input.new_string);
  return from === undefined || to === undefined ? { file } : { file, edit: { from, to } };
}
