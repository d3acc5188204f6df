// Claude Code as an agent runtime: its stream and its result, translated into Hekate's terms.

import type { Provider } from "../config/providers.ts";
import type { AgentEvent, AgentRuntime, FinishedCall, RunEnding } from "../runtime/types.ts";
import { SECOND } from "../system/clock.ts";
import { killProcessTree } from "../system/processes.ts";
import { maskKnown } from "../system/redact.ts";
import { runInteractive } from "../system/run.ts";
import { oneLine } from "../system/text.ts";
import { ANSWER_TOOL } from "./answer-tool.ts";
import { findClaude } from "./executable.ts";
import { type Ending, runHeadless } from "./headless.ts";
import { invocation } from "./invocation.ts";
import { readLogLine } from "./log-line.ts";
import { loginTokenFile } from "./login-token.ts";
import { policyAgainst, policyAgainstHooks } from "./policy.ts";
import { type StreamEvent, SYNTHETIC } from "./stream.ts";
import { createEstimator } from "./token-estimate.ts";
import { createMeter } from "./token-meter.ts";
import { deleteTranscript } from "./transcript.ts";
import { requireRecentClaude } from "./version.ts";

/** Claude Code would sit through a longer `retry-after`, while another provider may be free. */
const LONGEST_RETRY = 3 * SECOND;

export const claudeCode: AgentRuntime = {
  readLogLine,
  forget: deleteTranscript,
  policyAgainst,
  requireInstalled: (config) => requireRecentClaude(findClaude(config.agents.claude)),
  async open(config, options) {
    using claude = invocation(config, { ...options, interactive: true });
    await runInteractive(claude.argv, { cwd: options.cwd, env: claude.env });
    await killProcessTree({ tag: claude.tag });
  },
  async run(config, request) {
    const policy = policyAgainst(request.provider);
    if (policy) return { kind: "misconfigured", reason: policy };
    const unguarded = new AbortController();
    const meter = createMeter(request.usedBefore);
    let hasHistory = request.session.resume;
    let answered = false;
    let replyError: string | undefined;
    const estimator = createEstimator(request.prompt, request.usedBefore);

    using claude = invocation(config, request);
    const ending = await runHeadless(
      claude,
      { ...request, signal: AbortSignal.any([request.signal, unguarded.signal]) },
      (line, event, finished) => {
        // Partial messages stay out of the log, since the whole message follows.
        if (event?.type !== "stream_event") request.onLine?.(line);
        if (!event) return;
        // SessionStart hooks have ended by now, and no request has been answered yet.
        const isStarting = event.type === "system" && event.subtype === "init";
        if (isStarting && request.access !== "none" && !claude.hookHasReported()) unguarded.abort();
        for (const delta of [meter(event), estimator(event)]) {
          if (delta) request.onEvent({ kind: "usage", delta });
          if (delta?.requests) hasHistory = true;
        }
        if (event.type === "assistant") {
          answered = event.message.content.some(({ name }) => name === ANSWER_TOOL);
          replyError = event.error;
        }
        request.onEvent(toAgentEvent(event, answered, finished));
      },
    );
    if (unguarded.signal.aborted) return { kind: "misconfigured", reason: whyUnguarded() };
    return withLoginRemedy(request.provider, badReply(ending, replyError) ?? toRunEnding(ending, hasHistory));
  },
};

function withLoginRemedy({ auth }: Provider, ending: RunEnding): RunEnding {
  if (auth !== "login" || ending.kind !== "api_error" || !/not logged in/i.test(ending.message)) return ending;
  const remedy = `run claude auth login; or, since hooks do not get CLAUDE_CODE_OAUTH_TOKEN, save it in ${loginTokenFile()}`;
  return { ...ending, message: `Not logged in: ${remedy}` };
}

function whyUnguarded(): string {
  const policy = policyAgainstHooks();
  const remedy = policy
    ? `${policy}; ask its owner to add Hekate's hooks there`
    : "run claude update, and then hekate doctor";
  return `Claude Code did not run Hekate's hook, so the agent was ended before it could work unguarded: ${remedy}`;
}

function toAgentEvent(event: StreamEvent, answered: boolean, calls: FinishedCall[]): AgentEvent {
  if (event.type === "user") return { kind: "tool_result", requestFollows: !answered, calls };
  if (event.type === "rate_limit_event") return { kind: "rate_limit", limit: event.rate_limit_info };
  if (event.type === "assistant" && event.message.model !== SYNTHETIC)
    return { kind: "reply", tool: event.message.content.findLast(({ type }) => type === "tool_use")?.name };
  if (event.type !== "system") return { kind: "activity" };

  const { subtype, error_status: status = "nothing", retry_delay_ms: delay = 0 } = event;
  if (subtype === "api_retry" && delay > LONGEST_RETRY)
    return { kind: "throttled", reason: `it answered ${status} and asked for a wait`, until: Date.now() + delay };
  return { kind: subtype === "init" ? "started" : "activity" };
}

/** Claude Code reports these as errors of the API, although the provider answered every request. */
function badReply(ending: Ending, replyError: string | undefined): RunEnding | undefined {
  if (ending.kind !== "result" || !ending.result.is_error) return undefined;
  const { stop_reason, terminal_reason } = ending.result;
  const reason =
    (replyError === "max_output_tokens" && "the model's replies were too long") ||
    (stop_reason === "refusal" && "the model refused to answer") ||
    (terminal_reason === "malformed_tool_use_exhausted" && "the model's tool calls could not be read");
  return reason ? { kind: "unusable", reason, cause: "bad_reply" } : undefined;
}

/** `hasHistory`: the conversation holds more than its first prompt. */
function toRunEnding(ending: Ending, hasHistory: boolean): RunEnding {
  if (ending.kind === "exited") return abnormalEnding(`Claude Code exited with ${ending.code}`, ending.stderr);
  if (ending.kind !== "result") return ending;

  const { subtype, is_error, terminal_reason, api_error_status: status, errors, structured_output } = ending.result;
  const text = maskKnown(ending.result.result);
  if (terminal_reason === "hook_stopped") return { kind: "stopped" };
  // The model kept answering off the schema. The conversation is sound, so the caller can ask again.
  if (subtype === "error_max_structured_output_retries") return { kind: "finished", text: "", structured: {} };
  if (!is_error) return { kind: "finished", text, structured: structured_output, premature: ending.premature };
  // Claude Code reports every 404 as an unknown model, but OpenRouter also answers 404 to a picture that the model
  // cannot take. Starting a new conversation tells the two apart.
  if (status === 404 && hasHistory) return { kind: "unusable", reason: "its conversation was refused with 404" };
  // An API error ends the run with the subtype "success".
  if (subtype === "success") return { kind: "api_error", status, message: text };
  return abnormalEnding(`Claude Code ended with ${subtype}`, errors.join(" ") || text);
}

function abnormalEnding(what: string, output: string): RunEnding {
  const detail = oneLine(maskKnown(output.replace(/^\[claude-code:.*$/gm, "")), 400);
  const reason = detail ? `${what}: ${detail}` : what;
  if (/no conversation found/i.test(detail)) return { kind: "unusable", reason, cause: "missing" };
  return { kind: "crashed", reason };
}
