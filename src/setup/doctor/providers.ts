import { existsSync, statSync } from "node:fs";
import { runtimeOf } from "../../agents/runtime.ts";
import type { ClaudeCode } from "../../claude/inspect.ts";
import { loginToken, loginTokenFile, saveLoginToken } from "../../claude/login-token.ts";
import { tooOld } from "../../claude/version.ts";
import type { Config } from "../../config/config.ts";
import { paths } from "../../config/paths.ts";
import { isCloud } from "../../config/presets.ts";
import type { Provider } from "../../config/providers.ts";
import { askEndpoint, plannerEndpoint } from "../../planning/endpoint.ts";
import { missingKey } from "../../providers/keys.ts";
import { openDatabase } from "../../store/database.ts";
import { MINUTE } from "../../system/clock.ts";
import { environment } from "../../system/environment.ts";
import { HekateError } from "../../system/errors.ts";
import { shellQuote } from "../../system/text.ts";
import { type KeyVerdict, testKeys } from "../key-test.ts";
import { HOW_TO_LIST, hasCredentials, hostOf, loginRemedy, unlistedPresets } from "../providers.ts";
import type { Scratch } from "../scratch.ts";
import type { Survey } from "../survey.ts";
import { broken, brokenBy, type Finding, note, ok } from "./finding.ts";

/** Flags and hook fields that Hekate relies on were tried on this version. */
const TESTED_CLAUDE = "2.1.358";

export function checkClaude(config: Config | undefined, { claude }: Survey): Finding[] {
  if (claude instanceof HekateError) return [brokenBy("claude code", claude)];
  return [checkVersion(claude), checkLogin(config, claude)];
}

function checkVersion({ version, path }: ClaudeCode): Finding {
  if (Bun.semver.order(version, TESTED_CLAUDE) >= 0) return ok("claude code", `${version} at ${path}`);
  const fault = tooOld(version);
  if (fault) return brokenBy("claude code", fault);
  const detail = `${version} is older than ${TESTED_CLAUDE}, with which Hekate is tested`;
  return note("claude code", detail, "run claude update");
}

/** `config` is undefined when it is broken. A missing login is then only a note. */
function checkLogin(config: Config | undefined, { loggedIn }: ClaudeCode): Finding {
  if (loggedIn && loginToken() && !existsSync(loginTokenFile())) {
    const detail = "it is CLAUDE_CODE_OAUTH_TOKEN, which an epic that is typed into Claude Code does not get";
    return note("login", detail, `run claude auth login, or save the token: ${saveLoginToken()}`);
  }
  if (loggedIn) return ok("login", "Claude Code is logged in");
  if (config?.providers.some(({ name, auth }) => name === "claude" && auth === "login")) {
    const remedy = "run claude auth login, or list other providers with hekate init";
    return broken("login", "the provider claude uses Claude Code's login, and there is none", remedy);
  }
  return note("login", `Claude Code is not logged in${config ? ", and no provider needs that" : ""}`);
}

const partOf = ({ name }: Provider) => `provider ${name}`;

function keyRemedy(provider: Provider): string {
  const { keyCommand, keyEnv, auth } = provider;
  if (auth === "login") return loginRemedy(provider);
  if (isCloud(auth)) return `sign in to ${auth} as for your own Claude Code`;
  if (keyCommand) return "correct its key_command, or the key that it prints";
  if (!keyEnv) return "paste a valid key into hekate init";
  return `set ${keyEnv} to a valid key, or ${environment().variables[keyEnv] ? "unset it and " : ""}paste one into hekate init`;
}

export async function checkProviders(
  config: Config,
  found: Survey,
  scratch: Scratch,
  quick: boolean,
): Promise<Finding[]> {
  if (config.providers.length === 0) return [broken("providers", "[providers] lists none", "add one with hekate init")];
  const ready = config.providers.filter((provider) => hasCredentials(provider, found));
  const tested = quick || found.claude instanceof HekateError ? [] : ready;
  const verdicts = await testKeys(scratch, config, tested);
  const listed = config.providers.flatMap((provider) => {
    const lacking = missingKey(provider);
    if (lacking) return broken(partOf(provider), lacking, keyRemedy(provider));
    // Claude Code's login has a finding of its own.
    if (provider.name !== "claude" && !ready.includes(provider))
      return broken(partOf(provider), "it is not installed, or has no login", keyRemedy(provider));
    const policy = runtimeOf(provider).policyAgainst?.(provider);
    if (policy) return broken(partOf(provider), policy, "take it out of [providers] meanwhile");
    const verdict = verdicts[tested.indexOf(provider)];
    return [verdict ? findingOf(provider, verdict) : note(partOf(provider), "not tested"), ...checkKeyFile(provider)];
  });
  return [...listed, ...unlistedPresets(config, found).map((detail) => note("providers", detail, HOW_TO_LIST))];
}

function findingOf(provider: Provider, { kind, detail }: KeyVerdict): Finding {
  const part = partOf(provider);
  if (kind === "works") return ok(part, `${detail} at ${hostOf(provider)}`);
  if (kind === "limited") return note(part, detail, "wait; Hekate uses the others meanwhile");
  const elsewhere = `check the account's credit, the model's name and the way to ${hostOf(provider)}`;
  return broken(part, detail, kind === "refused" ? keyRemedy(provider) : elsewhere);
}

function checkKeyFile(provider: Provider): Finding[] {
  const path = paths.key(provider.name);
  const isOpen = (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077;
  return isOpen ? [note(partOf(provider), `other users may read ${path}`, `chmod 600 ${shellQuote(path)}`)] : [];
}

const ANY_ANSWER = {
  type: "object",
  properties: { ok: { type: "boolean" } },
  required: ["ok"],
  additionalProperties: false,
};

export async function checkPlanner(config: Config, quick: boolean): Promise<Finding[]> {
  const endpoint = plannerEndpoint(config);
  if (!endpoint) return [];
  if (quick && !missingKey(endpoint)) return [note("planner", "not tested")];
  using db = openDatabase({ path: ":memory:" });
  const unlimited = { ...endpoint, quota: undefined };
  const answer = await askEndpoint(db, unlimited, {
    prompt: 'Reply with this JSON: {"ok":true}',
    form: { field: "ok", schema: ANY_ANSWER, read: () => true },
    account: { role: "probe", sessionId: crypto.randomUUID() },
    timeoutMs: MINUTE,
  });
  return answer.kind === "unavailable"
    ? [broken("planner", answer.reason, "correct the key, base_url or model under [planner]")]
    : [ok("planner", `${endpoint.model} answered at ${hostOf(endpoint)}`)];
}
