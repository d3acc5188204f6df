import * as v from "valibot";
import { HOUR } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { linesOf } from "../system/lines.ts";
import { processInfo } from "../system/platform.ts";
import { type Identity, identify, killProcessTree, signal } from "../system/processes.ts";
import { collect, start } from "../system/run.ts";
import { TIMING } from "../system/timing.ts";
import { type Invocation, RUN_TAG } from "./invocation.ts";
import { eventSchema, type Result, type StreamEvent } from "./stream.ts";

/** Only an event that carries a large file or picture is longer, and nothing in those is needed. */
const MAX_LINE_BYTES = 2 * 1024 * 1024;

/** Claude Code has time limits of its own for tools; this is for when they fail. */
const LONGEST_TOOL_CALL = 2 * HOUR;

/** A subagent's call is as lively as the subagent, whose replies and tool calls are in the stream too. */
const SUBAGENT_TOOLS = ["Agent", "Task"];

export type Ending =
  | { kind: "result"; result: Result }
  | { kind: "stalled" }
  | { kind: "aborted" }
  | { kind: "exited"; code: number; stderr: string };

export type Watch = {
  cwd: string;
  prompt: string;
  stallMs: number;
  signal: AbortSignal;
  onStart(agent: Identity | undefined): void;
  /** `event` is undefined for a line that Hekate has no use for. */
  onLine(line: string, event: StreamEvent | undefined): void;
};

/** Runs `claude -p` to its end. When this returns, neither it nor anything that it started is left. */
export async function runHeadless({ argv, env, runId }: Invocation, watch: Watch): Promise<Ending> {
  const child = start(argv, { cwd: watch.cwd, env, stdin: watch.prompt });
  const agent = identify(child.pid);
  const stderr = collect(child.stderr, 4096);
  const reader = child.stdout.getReader();
  const { promise: over, resolve: end } = Promise.withResolvers<"stalled" | "aborted" | "done">();
  const openTools = new Set<string>();
  let result: Result | undefined;
  let silentMs = 0;
  let subagentInBackground = false;

  // Silence is counted in ticks and not by the clock, so that a laptop's sleep is not taken for it.
  const tickMs = Math.min(TIMING.grace, watch.stallMs) / 4;
  const ticker = setInterval(() => {
    silentMs += tickMs;
    const inTool = openTools.size > 0 && !processInfo(child.pid)?.stopped;
    if (result && silentMs >= TIMING.grace) end("done");
    else if (silentMs >= watch.stallMs + (inTool ? LONGEST_TOOL_CALL : 0)) end("stalled");
  }, tickMs);
  const abort = () => {
    // Finding its family takes a search, during which it would go on making requests.
    if (agent) signal(agent, "SIGSTOP");
    end("aborted");
  };
  watch.signal.addEventListener("abort", abort);
  if (watch.signal.aborted) abort();
  void child.exited.then(() => end("done"));

  const reading = (async () => {
    watch.onStart(agent);
    for await (const line of linesOf(reader, MAX_LINE_BYTES)) {
      const parsed = v.safeParse(eventSchema, line?.startsWith("{") ? parseJson(line) : undefined);
      const event = parsed.success ? parsed.output : undefined;
      // Claude Code prints a heartbeat for each open call, whether or not that has hung.
      if (!(event?.type === "tool_progress" && event.heartbeat)) silentMs = 0;
      // What was too long to read was a tool's result.
      if (line === null) openTools.clear();
      if (!line) continue;
      if (event?.type === "result") result = event;
      // A background task's end starts another turn, and then the last result is the one that counts.
      if (event?.type === "assistant") result = undefined;
      if (event?.type === "system" && event.subtype === "background_tasks_changed")
        subagentInBackground = event.tasks.some(({ task_type }) => task_type === "local_agent");
      if (event) trackTools(openTools, event);
      watch.onLine(line, event);
    }
  })();
  reading.catch(() => end("aborted"));

  const why = await over;
  clearInterval(ticker);
  watch.signal.removeEventListener("abort", abort);
  await killProcessTree({ roots: [agent], tag: [RUN_TAG, runId] });
  // Whoever still holds the pipe has escaped the family, and has nothing to say.
  const giveUp = setTimeout(() => void reader.cancel(), 5000);
  await reading.finally(() => clearTimeout(giveUp));
  const { text } = await stderr.finish();

  // A result is held back while a subagent works, and printed on SIGTERM as if the work were finished.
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
