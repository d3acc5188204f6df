import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { availabilityOf } from "../providers/availability.ts";
import { classify, isProviderError, type ProviderError } from "../providers/classify-error.ts";
import { markProviderDown, noteRateLimit, noteReply } from "../providers/health.ts";
import { readKey } from "../providers/keys.ts";
import { markModelOut } from "../providers/model-outages.ts";
import { budgetReached, spendOf, startUsageRow, type UsageTags } from "../providers/usage.ts";
import { noteWindowUse } from "../providers/window-share.ts";
import type { AgentEvent, RunEnding, RunRequest } from "../runtime/types.ts";
import type { Db } from "../store/database.ts";
import { messageOf } from "../system/errors.ts";
import type { Breach, Limits } from "./limits.ts";
import { watchLimits } from "./limits.ts";
import { runtimeOf } from "./runtime.ts";

/** How a turn ended, with an API error classified. A turn is also `stopped` when its epic's budget is spent. */
export type Outcome = Exclude<RunEnding, { kind: "api_error" }> | ProviderError | Breach;

/** `key` replaces the provider's configured key. */
type Optional = "key" | "signal" | "stallMs" | "onEvent";

export type AgentTurn = Omit<RunRequest, Optional | "usedBefore"> &
  Partial<Pick<RunRequest, Optional>> & {
    account: Omit<UsageTags, "role" | "sessionId">;
    /** How many agents the provider has now. Its slots shrink below that if it throttles. */
    running?: () => number;
    /** For limits that span several turns. By default the turn has its own. */
    limits?: Limits;
  };

/** Sends one prompt to one provider. Records usage as it comes, and marks the provider down if it fails. */
export async function runAgentTurn(db: Db, config: Config, turn: AgentTurn): Promise<Outcome> {
  const { provider, session } = turn;
  const stop = new AbortController();
  let providerError: ProviderError | undefined;
  function markDown(error: ProviderError): ProviderError {
    if (!markModelOut(db, provider, error)) markProviderDown(db, provider, error, turn.running?.());
    providerError = error;
    return error;
  }

  let key: string | undefined;
  try {
    key = turn.key ?? (await readKey(provider));
  } catch (error) {
    return markDown({ kind: "bad_key", reason: messageOf(error) });
  }

  const usage = startUsageRow(db, provider, { ...turn.account, role: turn.role, sessionId: session.id });
  using cleanUp = new DisposableStack();
  const limits = turn.limits ?? cleanUp.use(watchLimits(config.agents));
  function onEvent(event: AgentEvent): void {
    if (event.kind === "usage") {
      usage.add(event.delta);
    } else if (event.kind === "reply") {
      noteReply(db, provider.name);
    } else if (event.kind === "rate_limit") {
      const share = noteWindowUse(db, provider.name, event.limit);
      if (share !== undefined) usage.addWindowShare(share);
      const error = noteRateLimit(db, provider, event.limit);
      if (error) markDown(error);
    } else if (event.kind === "throttled") {
      markDown(event);
      stop.abort();
    } else if (event.kind === "tool_result" && event.requestFollows) {
      // This is the last chance to stop before the next request is paid for.
      if (providerError?.ofModel || availabilityOf(db, provider).stopsAgents || budgetReached(db, turn.account.epicId))
        stop.abort();
    }
    if (limits.see(event)) stop.abort();
    turn.onEvent?.(event);
  }

  const ending = await runtimeOf(provider).run(config, {
    ...turn,
    key,
    usedBefore: spendOf(db, "sessionId", session.id),
    stallMs: turn.stallMs ?? config.agents.stall,
    signal: AbortSignal.any([stop.signal, limits.timeUp, ...(turn.signal ? [turn.signal] : [])]),
    onEvent,
  });

  const outcome = ending.kind === "api_error" ? classifyApiError(provider, ending.status, ending.message) : ending;
  if (outcome.kind === "stopped") {
    const { stopsAgents, error } = availabilityOf(db, provider);
    return providerError ?? limits.takeBreach() ?? ((stopsAgents && error) || outcome);
  }
  // A limit that the subscription reported has its reset time, so it beats one that is read from an error's wording.
  return isProviderError(outcome) ? (providerError ?? markDown(outcome)) : outcome;
}

function classifyApiError({ dialect, model }: Provider, status: number | undefined, message: string): Outcome {
  const error = classify(dialect, status, message);
  if (error.kind !== "unknown_model") return error;
  // The runtime's message for a 404 names a flag that the user never typed. A wrong address gives a 404 too.
  const cause = status === 404 ? "404" : error.reason;
  return { ...error, reason: `${model}: ${cause}; correct the model's name, or base_url, in ${paths.config()}` };
}
