import * as v from "valibot";
import type { FinishedCall, RunRequest } from "../runtime/types.ts";
import { MINUTE } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { linesOf } from "../system/lines.ts";
import { keepOnRecord } from "../system/process-records.ts";
import { identify, killProcessTree, signal } from "../system/processes.ts";
import { recentInfo } from "../system/recent-processes.ts";
import { collect, start } from "../system/run.ts";
import { timing } from "../system/timing.ts";
import type { Invocation } from "./invocation.ts";
import { LONGEST_TOOL_CALL } from "./long-calls.ts";
import { runState, showsProgress } from "./run-state.ts";
import { eventSchema, type Result, type StreamEvent } from "./stream.ts";

/** Longer lines are dropped. They carry a large file or picture, which Hekate does not need. */
const MAX_LINE_BYTES = 2 * 1024 * 1024;

/** Claude Code stops a command that it has moved to the background after ten minutes, and then tells the model. */
const LONGEST_BACKGROUND_WAIT = 11 * MINUTE;

export type Ending =
  /** `premature`: the model answered before it had seen the results of all its calls. */
  | { kind: "result"; result: Result; premature: boolean }
  | { kind: "stalled" }
  | { kind: "stopped" }
  | { kind: "exited"; code: number; stderr: string };

/**
 * Runs `claude -p` to its end. When this returns, every process that it started has ended.
 * `onOutput` gets no `event` for a line that Hekate does not read.
 */
export async function runHeadless(
  { argv, env, tag }: Invocation,
  request: Pick<RunRequest, "cwd" | "prompt" | "stallMs" | "signal" | "onStart">,
  onOutput: (line: string, event: StreamEvent | undefined, finished: FinishedCall[]) => void,
): Promise<Ending> {
  const child = start(argv, { cwd: request.cwd, env, stdin: request.prompt, tag });
  using _record = keepOnRecord(child.pid, tag);
  const agent = identify(child.pid);
  const stderr = collect(child.stderr, 4096);
  const reader = child.stdout.getReader();
  const { promise: ended, resolve: end } = Promise.withResolvers<"stalled" | "stopped" | "done">();
  const state = runState();
  let silentMs = 0;

  // Silence is counted in ticks, not by the clock, so that a laptop's sleep does not look like a stall.
  const tickMs = Math.min(timing().grace, request.stallMs) / 4;
  const ticker = setInterval(() => {
    silentMs += tickMs;
    const inTool = state.isInTool() && !recentInfo(child.pid)?.stopped;
    const result = state.result();
    const lingerMs = state.awaitsCommand() && !result?.is_error ? LONGEST_BACKGROUND_WAIT : timing().grace;
    if (result && silentMs >= lingerMs) end("done");
    else if (!result && silentMs >= request.stallMs + (inTool ? LONGEST_TOOL_CALL : 0)) end("stalled");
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
      if (line === null || (event && showsProgress(event))) silentMs = 0;
      // A line that was too long to read was a tool's result, so that call has ended.
      if (line === null) state.forgetOpenCalls();
      if (line) onOutput(line, event, event ? state.see(event) : []);
    }
  })();
  reading.catch(() => end("stopped"));

  const why = await ended;
  clearInterval(ticker);
  request.signal.removeEventListener("abort", abort);
  const awaited = state.awaitsCommand() ? state.result() : undefined;
  await killProcessTree({ roots: [agent], tag });
  // A process that escaped the kill may hold stdout open; stop reading after 5 s.
  const giveUp = setTimeout(() => void reader.cancel(), 5000);
  await reading.finally(() => clearTimeout(giveUp));
  const { text } = await stderr.finish();

  const result = awaited ?? state.result();
  // Claude Code holds its result back while a subagent works, and on SIGTERM prints it as if the work were finished.
  if (result && (why === "done" || !(result.is_error || awaited || state.hasSubagentInBackground())))
    return { kind: "result", result, premature: awaited !== undefined || state.isPremature() };
  return why === "done" ? { kind: "exited", code: await child.exited, stderr: text } : { kind: why };
}
