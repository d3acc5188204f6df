import { tmpdir } from "node:os";
import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { describeProviderError } from "../providers/availability.ts";
import { isProviderError } from "../providers/classify-error.ts";
import { markProviderUp } from "../providers/health.ts";
import { missingKey } from "../providers/keys.ts";
import { countQuota } from "../providers/quota.ts";
import type { Db } from "../store/database.ts";
import { MINUTE } from "../system/clock.ts";
import { rememberSecret } from "../system/redact.ts";
import { runAgentTurn } from "./run-agent.ts";

/** Makes one tiny request to the provider, the way that an agent would. It sends no code. */
export async function probeProvider(db: Db, config: Config, provider: Provider, key?: string) {
  const missing = key === undefined && missingKey(provider);
  if (missing) return { ok: false, detail: missing };
  if (key) rememberSecret(key);
  // The probe's result replaces whatever was known about the provider.
  markProviderUp(db, provider.name);
  countQuota(db, provider, { prompts: 1 });
  const outcome = await runAgentTurn(db, config, {
    provider,
    key,
    role: "probe",
    access: "none",
    account: {},
    stallMs: MINUTE,
    cwd: tmpdir(),
    checkout: tmpdir(),
    prompt: "Reply with the one word: ok",
    session: { id: crypto.randomUUID(), resume: false },
  });
  if (outcome.kind === "finished") return { ok: true, detail: `${provider.model} answered` };
  if (isProviderError(outcome)) return { ok: false, detail: describeProviderError(provider.name, outcome) };
  return { ok: false, detail: "reason" in outcome ? outcome.reason : `${provider.name} did not answer` };
}
