import { mkdtempSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { probeProvider } from "../agents/probe.ts";
import { loginToken, loginTokenFile } from "../claude/login-token.ts";
import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { healthOf } from "../providers/health.ts";
import { readKey } from "../providers/keys.ts";
import { openDatabase } from "../store/database.ts";
import { environment, setEnvironment } from "../system/environment.ts";
import { explain } from "../system/errors.ts";
import { writeAtomically } from "../system/files.ts";
import { redact } from "../system/redact.ts";
import type { Scratch } from "./scratch.ts";
import { settingsPaths } from "./settings-file.ts";

/** `refused`: the key is bad. `limited`: a rate limit or a quota, which will pass. */
export type KeyVerdict = { kind: "works" | "refused" | "limited" | "failed"; detail: string };

/** Without `key`, the provider's configured key is tested. */
export type Candidate = Provider & { key?: string | undefined };

const KINDS: Record<string, KeyVerdict["kind"]> = { bad_key: "refused", throttled: "limited", exhausted: "limited" };

/** One tiny request to each provider, all at once. It sends no code, and nothing of it is recorded. */
export async function testKeys(scratch: Scratch, config: Config, candidates: Candidate[]): Promise<KeyVerdict[]> {
  // Keys are read while the paths are still the user's, and in turn, since a password manager may ask something.
  const ready: (Candidate | KeyVerdict)[] = [];
  for (const candidate of candidates) {
    try {
      ready.push({ ...candidate, key: candidate.key ?? (await readKey(candidate)) });
    } catch (error) {
      ready.push({ kind: "refused", detail: redact(explain(error)) });
    }
  }

  const home = mkdtempSync(join(scratch.folder, "probe-"));
  // Agents get the variables of the user's settings, a proxy among them.
  symlinkSync(settingsPaths.user(), join(home, "settings.json"));
  // Claude Code finds its login only beside its own records.
  const usesLogin = candidates.some(({ auth }) => auth === "login");
  if (usesLogin && loginToken()) writeAtomically(join(home, "keys", basename(loginTokenFile())), loginToken() ?? "");
  // Every path follows this, so nothing else may run until the probes have ended.
  using _elsewhere = setEnvironment({
    ...environment().variables,
    HEKATE_HOME: home,
    CLAUDE_CODE_TMPDIR: home,
    ...(!usesLogin && { CLAUDE_CONFIG_DIR: home }),
  });
  return await Promise.all(ready.map((each) => ("kind" in each ? each : probe(config, each))));
}

async function probe(config: Config, { key, ...provider }: Candidate): Promise<KeyVerdict> {
  using db = openDatabase({ path: ":memory:" });
  // The user's own quota limits agents' work, and must not block a key test.
  const { ok, detail } = await probeProvider(db, config, { ...provider, quota: undefined }, key);
  return { kind: ok ? "works" : (KINDS[healthOf(db, provider.name)?.state ?? ""] ?? "failed"), detail: redact(detail) };
}
