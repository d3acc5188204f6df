import { existsSync } from "node:fs";
import { limitResetIn } from "../../claude/transcript.ts";
import { repositoryAround } from "../../git/repository.ts";
import { classify } from "../../providers/classify-error.ts";
import { markProviderDown } from "../../providers/health.ts";
import { obstacleTo, providerAt, successors } from "../../sessions/failover.ts";
import { waitUntil } from "../../system/clock.ts";
import { environment } from "../../system/environment.ts";
import type { Step } from "../call.ts";
import { saveReminder } from "./limit-reminder.ts";

/** Claude Code writes the transcript while the hook runs, so it may be a moment behind. */
const TRANSCRIPT_WAIT_MS = 2000;

/** Marks the provider that refused the user's session, so that agents avoid it, and suggests another one. */
export const noteUsageLimit: Step = async ({ payload, inside, config, write }) => {
  if (inside || (payload.error !== "rate_limit" && payload.error !== "billing_error")) return undefined;
  const said = payload.last_assistant_message ?? "";
  const baseUrl = environment().variables.ANTHROPIC_BASE_URL;
  const subscription = /hit your .*limit/i.test(said) || (!baseUrl && payload.error === "rate_limit");
  const provider = providerAt(config(), baseUrl, subscription);
  const status = payload.error === "rate_limit" ? 429 : 402;
  const fault = classify(provider?.dialect ?? "anthropic", status, said || "usage limit reached");
  if (fault.kind !== "exhausted" && fault.kind !== "no_credit") return undefined;

  // Marked before the wait below, because `claude -p` ends its hooks when it exits.
  const db = write();
  if (provider) markProviderDown(db, provider, fault);
  let { until } = fault;
  const { transcript_path: transcript = "", cwd } = payload;
  if (subscription && existsSync(transcript)) {
    const knowsResetTime = async () => {
      until = (await limitResetIn(transcript)) ?? until;
      return until !== undefined;
    };
    if ((await waitUntil(knowsResetTime, TRANSCRIPT_WAIT_MS, 50)) && provider)
      markProviderDown(db, provider, { ...fault, until });
  }

  const place = (await repositoryAround(cwd)) ?? { repo: cwd, gitDir: cwd };
  const next = successors(config()).find((other) => !obstacleTo(db, config(), other, [place]));
  if (!next) return undefined;
  const notice = `Hekate: ${provider?.name ?? "this session's provider"} is out. Leave this session and run \`hekate continue\` to go on with it on ${next.name}.`;
  saveReminder(payload.session_id, until, notice);
  return { notice };
};
