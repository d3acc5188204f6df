// What a run of Claude Code is doing, as far as its stream shows: which calls are open, and whether its result is final.

import * as v from "valibot";
import { isServer } from "../runtime/servers.ts";
import type { FinishedCall } from "../runtime/types.ts";
import { ANSWER_TOOL } from "./answer-tool.ts";
import { runsCheck } from "./long-calls.ts";
import type { Result, StreamEvent } from "./stream.ts";

/** These calls get no extra time: a subagent's own replies and tool calls are in the stream, and show that it is alive. */
const SUBAGENT_TOOLS = ["Agent", "Task"];

const bashInputSchema = v.fallback(
  v.object({ command: v.fallback(v.string(), ""), run_in_background: v.fallback(v.boolean(), false) }),
  { command: "", run_in_background: false },
);

type Call = { tool: string; input: unknown };

export function runState() {
  const open = new Map<string, Call>();
  const commands = new Map<string, v.InferOutput<typeof bashInputSchema>>();
  let background: { task_id?: string | undefined; task_type?: string | undefined }[] = [];
  let result: Result | undefined;
  /** The tools of the model's latest reply, and whether the reply before it called none. */
  let reply = { id: undefined as string | undefined, tools: [] as string[], afterProse: false };

  function seeReply({ message, parent_tool_use_id }: Extract<StreamEvent, { type: "assistant" }>): void {
    // A background task's end starts another turn, and then the last result is the one that counts.
    result = undefined;
    const calls = message.content.filter(({ type }) => type === "tool_use");
    for (const { id = "", name = "", input } of calls) open.set(id, { tool: name, input });
    // Each block of a reply is an event of its own, and a subagent's replies may come between them.
    if (parent_tool_use_id) return;
    if (message.id !== reply.id) reply = { id: message.id, tools: [], afterProse: reply.tools.length === 0 };
    reply.tools.push(...calls.map(({ name = "" }) => name));
  }

  function seeResults({ message, parent_tool_use_id: by }: Extract<StreamEvent, { type: "user" }>): FinishedCall[] {
    return message.content.flatMap(({ tool_use_id: id = "", content, is_error: failed }) => {
      const call = open.get(id);
      if (!call) return [];
      open.delete(id);
      // A model may describe the same command in new words each time.
      const input = JSON.stringify({ ...Object(call.input), description: undefined });
      const output = typeof content === "string" ? content : JSON.stringify(content ?? "");
      return { by, tool: call.tool, input, output, failed, background: background.length > 0 };
    });
  }

  function seeSystem({ subtype, tasks, task_id = "", tool_use_id = "" }: Extract<StreamEvent, { type: "system" }>) {
    if (subtype === "task_started") commands.set(task_id, v.parse(bashInputSchema, open.get(tool_use_id)?.input));
    if (subtype !== "background_tasks_changed") return;
    const hasEnded = ({ task_id: id }: (typeof background)[number]) => !tasks.some((task) => task.task_id === id);
    // The model is about to be told, and its next reply may be long in coming.
    if (background.some(hasEnded) && awaitsCommand()) result = undefined;
    background = tasks;
  }

  /** Whether the turn ended while a command runs whose outcome the agent has yet to see. */
  function awaitsCommand(): boolean {
    const handedInUnasked = reply.tools.includes(ANSWER_TOOL) && !reply.afterProse;
    return background.some(({ task_id = "", task_type }) => {
      const call = commands.get(task_id);
      if (task_type !== "local_bash" || !call) return false;
      if (runsCheck(call.command)) return true;
      // Without `run_in_background`, it was Claude Code that moved the command there.
      return !isServer(call.command) && !(call.run_in_background && handedInUnasked);
    });
  }

  return {
    /** Returns the calls that this event finishes. */
    see(event: StreamEvent): FinishedCall[] {
      if (event.type === "user") return seeResults(event);
      if (event.type === "assistant") seeReply(event);
      if (event.type === "system") seeSystem(event);
      // A resumed conversation whose background command was lost first prints a result with no turn of the model.
      if (event.type === "result" && (event.num_turns !== 0 || event.is_error || event.terminal_reason)) result = event;
      return [];
    },
    forgetOpenCalls: () => open.clear(),
    result: () => result,
    awaitsCommand,
    isInTool: () => open.values().some(({ tool }) => !SUBAGENT_TOOLS.includes(tool)),
    hasSubagentInBackground: () => background.some(({ task_type }) => task_type === "local_agent"),
    /** Claude Code reports success for an answer that shares its reply with other calls, even if those fail. */
    isPremature: () => reply.tools.includes(ANSWER_TOOL) && reply.tools.some((name) => name !== ANSWER_TOOL),
  };
}

/** Keep-alive pings, heartbeats and notices go on while nothing happens. */
export function showsProgress(event: StreamEvent): boolean {
  if (event.type === "stream_event") return event.event.type.startsWith("content_block");
  if (event.type === "system") return ["init", "compact_boundary", "task_notification"].includes(event.subtype);
  return event.type === "tool_progress" ? !event.heartbeat : event.type !== "rate_limit_event";
}
