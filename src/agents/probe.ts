import { tmpdir } from "node:os";
import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { describeFault } from "../providers/availability.ts";
import { isProviderFault } from "../providers/classify-error.ts";
import { clearFault } from "../providers/health.ts";
import { missingKey } from "../providers/keys.ts";
import { countQuota } from "../providers/quota.ts";
import type { Db } from "../store/database.ts";
import { MINUTE } from "../system/clock.ts";
import { rememberSecret } from "../system/redact.ts";
import { converse } from "./run-agent.ts";

/** Makes one tiny request through Claude Code, which is how agents reach the provider. It sends no code. */
export async function probeProvider(db: Db, config: Config, provider: Provider, key?: string) {
  const lacking = key === undefined && missingKey(provider);
  if (lacking) return { ok: false, detail: lacking };
  if (key) rememberSecret(key);
  // So that what it finds replaces what was known.
  clearFault(db, provider.name);
  countQuota(db, provider, { prompts: 1 });
  const outcome = await converse(db, config, {
    ...{ provider, key, role: "probe", access: "none", account: {}, stallMs: MINUTE },
    cwd: tmpdir(),
    checkout: tmpdir(),
    prompt: "Reply with the one word: ok",
    session: { id: crypto.randomUUID(), resume: false },
  });
  if (outcome.kind === "finished") return { ok: true, detail: `${provider.model} answered` };
  if (isProviderFault(outcome)) return { ok: false, detail: describeFault(provider.name, outcome) };
  return { ok: false, detail: "reason" in outcome ? outcome.reason : `${provider.name} did not answer` };
}
