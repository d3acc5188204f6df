import { type Ending, runHeadless, type Watch } from "../claude/headless.ts";
import { invocation, type LaunchOptions } from "../claude/invocation.ts";
import type { StreamEvent } from "../claude/stream.ts";
import { createMeter } from "../claude/token-meter.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { availabilityOf } from "../providers/availability.ts";
import { classify, isProviderError, type ProviderError, type Unusable } from "../providers/classify-error.ts";
import { markProviderDown, noteRateLimit, noteReply } from "../providers/health.ts";
import { readKey } from "../providers/keys.ts";
import { overdrawn, spendOf, startUsageRow, type UsageTags } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import { SECOND } from "../system/clock.ts";
import { messageOf } from "../system/errors.ts";
import { maskKnown } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";

export type Outcome =
  | { kind: "finished"; text: string; structured: unknown }
  | ProviderError
  | Unusable
  | { kind: "stalled" }
  /** By the caller's wish, by its epic's budget, or by a hook. */
  | { kind: "stopped" }
  | { kind: "crashed"; reason: string };

export type AgentTurn = Omit<LaunchOptions, "key" | "interactive"> &
  Pick<Watch, "cwd" | "prompt"> &
  Partial<Pick<Watch, "signal" | "onStart" | "onLine" | "stallMs">> & {
    /** In place of the configured one. */
    key?: string | undefined;
    account: Omit<UsageTags, "role" | "sessionId">;
    /** How many agents the provider has now, for shrinking its slots. */
    running?: () => number;
  };

/** Claude Code would sit through a longer `retry-after`, while another provider may be free. */
const LONGEST_RETRY = 3 * SECOND;

/** One prompt to one provider through Claude Code: billed as it goes, and with the provider marked if it fails. */
export async function runAgentTurn(db: Db, config: Config, turn: AgentTurn): Promise<Outcome> {
  const { provider, session } = turn;
  const stop = new AbortController();
  let fault: ProviderError | undefined;
  const mark = (found: ProviderError): ProviderError => {
    markProviderDown(db, provider, found, turn.running?.());
    fault = found;
    return found;
  };

  let key: string | undefined;
  try {
    key = turn.key ?? (await readKey(provider));
  } catch (error) {
    return mark({ kind: "bad_key", reason: messageOf(error) });
  }

  const meter = createMeter(spendOf(db, "sessionId", session.id));
  const bill = startUsageRow(db, provider, { ...turn.account, role: turn.role, sessionId: session.id });

  let [underWay, answering] = [session.resume, false];
  function onEvent(event: StreamEvent): void {
    const reading = meter(event);
    if (reading) bill(reading);
    if (reading?.requests) {
      underWay = true;
      noteReply(db, provider.name);
    }

    const limit = event.type === "rate_limit_event" && noteRateLimit(db, provider, event.rate_limit_info);
    if (limit) mark(limit);
    const hopeless = event.type === "system" && hopelessRetry(event);
    if (hopeless) mark(hopeless);
    if (event.type === "assistant") answering = event.message.content.some(({ name }) => name === "StructuredOutput");
    // A tool's result is the last moment before the next request. An answer has been paid for, and none follows it.
    const between = event.type === "user" && !answering;
    if (hopeless || (between && (availabilityOf(db, provider).stopsAgents || overdrawn(db, turn.account))))
      stop.abort();
  }

  using claude = invocation(config, { ...turn, key });
  const ending = await runHeadless(claude, {
    cwd: turn.cwd,
    prompt: turn.prompt,
    stallMs: turn.stallMs ?? config.agents.stall,
    signal: turn.signal ? AbortSignal.any([turn.signal, stop.signal]) : stop.signal,
    onStart: (agent) => turn.onStart?.(agent),
    onLine(line, event) {
      if (event) onEvent(event);
      turn.onLine?.(line, event);
    },
  });

  const outcome = outcomeOf(provider, ending, underWay);
  if (outcome.kind === "stopped") {
    const standing = availabilityOf(db, provider);
    return fault ?? ((standing.stopsAgents && standing.fault) || outcome);
  }
  // A subscription's own word on its limit, with the reset time, is better than the wording of the error.
  return isProviderError(outcome) ? (fault ?? mark(outcome)) : outcome;
}

function hopelessRetry(event: Extract<StreamEvent, { type: "system" }>): ProviderError | undefined {
  const { subtype, error_status: status, retry_delay_ms: delay = 0 } = event;
  if (subtype !== "api_retry" || delay <= LONGEST_RETRY) return undefined;
  return {
    kind: "throttled",
    reason: `it answered ${status ?? "nothing"} and asked for a wait`,
    until: Date.now() + delay,
  };
}

/** `underWay`: the conversation holds more than its first prompt. */
function outcomeOf(provider: Provider, ending: Ending, underWay: boolean): Outcome {
  if (ending.kind === "stalled") return ending;
  if (ending.kind === "aborted") return { kind: "stopped" };
  if (ending.kind === "exited") return abnormal(`Claude Code exited with ${ending.code}`, ending.stderr);

  const { is_error, terminal_reason, api_error_status, errors, structured_output } = ending.result;
  const text = maskKnown(ending.result.result);
  if (terminal_reason === "hook_stopped") return { kind: "stopped" };
  if (!is_error) return { kind: "finished", text, structured: structured_output };
  // Claude Code words every 404 as an unknown model, but OpenRouter also answers so for a picture that the model cannot
  // take. A new conversation tells the two apart.
  if (api_error_status === 404 && underWay)
    return { kind: "unusable", reason: "its conversation was refused with 404" };
  // An API error ends the run with the subtype "success".
  if (ending.result.subtype === "success") return apiError(provider, api_error_status, text);
  return abnormal(`Claude Code ended with ${ending.result.subtype}`, errors.join(" ") || text);
}

function apiError({ dialect, model }: Provider, status: number | undefined, text: string): Outcome {
  const found = classify(dialect, status, text);
  if (found.kind !== "unknown_model") return found;
  // Claude Code's own advice is a flag that the user never typed. A wrong address is answered with 404 too.
  const cause = status === 404 ? "404" : found.reason;
  return { ...found, reason: `${model}: ${cause}; correct the model's name, or base_url, in ${paths.config()}` };
}

function abnormal(what: string, output: string): Outcome {
  const said = oneLine(maskKnown(output.replace(/^\[claude-code:.*$/gm, "")), 400);
  const reason = said ? `${what}: ${said}` : what;
  return /no conversation found/i.test(said)
    ? { kind: "unusable", reason, missing: true }
    : { kind: "crashed", reason };
}
