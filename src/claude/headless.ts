import * as v from "valibot";
import type { RunRequest } from "../runtime/types.ts";
import { HOUR } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { linesOf } from "../system/lines.ts";
import { processInfo } from "../system/platform.ts";
import { identify, killProcessTree, signal } from "../system/processes.ts";
import { collect, start } from "../system/run.ts";
import { timing } from "../system/timing.ts";
import { type Invocation, RUN_TAG } from "./invocation.ts";
import { eventSchema, type Result, type StreamEvent } from "./stream.ts";

/** Longer lines are dropped. They carry a large file or picture, which Hekate does not need. */
const MAX_LINE_BYTES = 2 * 1024 * 1024;

/** Claude Code has time limits of its own for tools; this is for when they fail. */
const LONGEST_TOOL_CALL = 2 * HOUR;

/** These calls get no extra time: a subagent's own replies and tool calls are in the stream, and show that it is alive. */
const SUBAGENT_TOOLS = ["Agent", "Task"];

export type Ending =
  | { kind: "result"; result: Result }
  | { kind: "stalled" }
  | { kind: "stopped" }
  | { kind: "exited"; code: number; stderr: string };

/**
 * Runs `claude -p` to its end. When this returns, every process that it started has ended.
 * `onOutput` gets no `event` for a line that Hekate does not read.
 */
export async function runHeadless(
  { argv, env, runId }: Invocation,
  request: Pick<RunRequest, "cwd" | "prompt" | "stallMs" | "signal" | "onStart">,
  onOutput: (line: string, event: StreamEvent | undefined) => void,
): Promise<Ending> {
  const child = start(argv, { cwd: request.cwd, env, stdin: request.prompt });
  const agent = identify(child.pid);
  const stderr = collect(child.stderr, 4096);
  const reader = child.stdout.getReader();
  const { promise: ended, resolve: end } = Promise.withResolvers<"stalled" | "stopped" | "done">();
  const openTools = new Set<string>();
  let result: Result | undefined;
  let silentMs = 0;
  let subagentInBackground = false;

  // Silence is counted in ticks, not by the clock, so that a laptop's sleep does not look like a stall.
  const tickMs = Math.min(timing().grace, request.stallMs) / 4;
  const ticker = setInterval(() => {
    silentMs += tickMs;
    const inTool = openTools.size > 0 && !processInfo(child.pid)?.stopped;
    if (result && silentMs >= timing().grace) end("done");
    else if (silentMs >= request.stallMs + (inTool ? LONGEST_TOOL_CALL : 0)) end("stalled");
  }, tickMs);
  const abort = () => {
    // Freeze it first: finding its descendants takes time, in which it would make more requests.
    if (agent) signal(agent, "SIGSTOP");
    end("stopped");
  };
  request.signal.addEventListener("abort", abort);
  if (request.signal.aborted) abort();
  void child.exited.then(() => end("done"));

  const reading = (async () => {
    request.onStart?.(agent);
    for await (const line of linesOf(reader, MAX_LINE_BYTES)) {
      const parsed = v.safeParse(eventSchema, line?.startsWith("{") ? parseJson(line) : undefined);
      const event = parsed.success ? parsed.output : undefined;
      // Claude Code prints a heartbeat for each open call, whether or not that has hung.
      if (!(event?.type === "tool_progress" && event.heartbeat)) silentMs = 0;
      // A line that was too long to read was a tool's result, so that call has ended.
      if (line === null) openTools.clear();
      if (!line) continue;
      if (event?.type === "result") result = event;
      // A background task's end starts another turn, and then the last result is the one that counts.
      if (event?.type === "assistant") result = undefined;
      if (event?.type === "system" && event.subtype === "background_tasks_changed")
        subagentInBackground = event.tasks.some(({ task_type }) => task_type === "local_agent");
      if (event) trackTools(openTools, event);
      onOutput(line, event);
    }
  })();
  reading.catch(() => end("stopped"));

  const why = await ended;
  clearInterval(ticker);
  request.signal.removeEventListener("abort", abort);
  await killProcessTree({ roots: [agent], tag: [RUN_TAG, runId] });
  // A process that escaped the kill may hold stdout open; stop reading after 5 s.
  const giveUp = setTimeout(() => void reader.cancel(), 5000);
  await reading.finally(() => clearTimeout(giveUp));
  const { text } = await stderr.finish();

  // Claude Code holds its result back while a subagent works, and on SIGTERM prints it as if the work were finished.
  if (result && (why === "done" || !(result.is_error || subagentInBackground))) return { kind: "result", result };
  return why === "done" ? { kind: "exited", code: await child.exited, stderr: text } : { kind: why };
}

function trackTools(open: Set<string>, event: StreamEvent): void {
  if (event.type !== "assistant" && event.type !== "user") return;
  for (const { type, id, name = "", tool_use_id } of event.message.content) {
    if (type === "tool_use" && id && !SUBAGENT_TOOLS.includes(name)) open.add(id);
    if (tool_use_id) open.delete(tool_use_id);
  }
}
