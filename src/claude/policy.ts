// An administrator's settings, which beat everything that Hekate passes to Claude Code.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { choosesProvider } from "../system/credentials.ts";
import { readUserFile } from "../system/decode.ts";
import { orUndefined } from "../system/errors.ts";
import { namesIn, parseJson } from "../system/files.ts";
import { isOn } from "./cloud.ts";

const FOLDER = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
const MAC_PROFILE = "/Library/Managed Preferences/com.anthropic.claudecode.plist";

const optional = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

const policySchema = v.fallback(
  v.object({
    env: optional(v.record(v.string(), v.pipe(v.unknown(), v.transform(String)))),
    apiKeyHelper: optional(v.string()),
    disableAllHooks: optional(v.boolean()),
    allowManagedHooksOnly: optional(v.boolean()),
    allowManagedPermissionRulesOnly: optional(v.boolean()),
  }),
  {},
);

/** In order of precedence, lowest first. The last is Claude Code's copy of the settings that an organisation serves. */
export function managedFiles(): string[] {
  const dropIns = join(FOLDER, "managed-settings.d");
  const names = (orUndefined(() => namesIn(dropIns)) ?? []).filter((name) => /^[^.].*\.json$/.test(name));
  return [
    join(FOLDER, "managed-settings.json"),
    ...names.sort().map((name) => join(dropIns, name)),
    join(paths.claudeDir(), "remote-settings.json"),
  ];
}

function policies() {
  const texts = managedFiles().map((path) => ({ path, text: orUndefined(() => readUserFile(path)) }));
  if (existsSync(MAC_PROFILE)) {
    const { stdout } = Bun.spawnSync(["/usr/bin/plutil", "-convert", "json", "-o", "-", MAC_PROFILE]);
    texts.push({ path: MAC_PROFILE, text: stdout.toString() });
  }
  return texts.map(({ path, text }) => ({ path, ...v.parse(policySchema, parseJson(text ?? "")) }));
}

export const managedVariables = (): Record<string, string> => Object.assign({}, ...policies().map(({ env }) => env));

/** With this file, Claude Code refuses to be told which MCP servers to start. */
export const managesMcp = () => existsSync(join(FOLDER, "managed-mcp.json"));

export const managesPermissions = () => policies().some((policy) => policy.allowManagedPermissionRulesOnly);

export function policyAgainstHooks(): string | undefined {
  for (const key of ["disableAllHooks", "allowManagedHooksOnly"] as const) {
    const last = policies().findLast((policy) => policy[key] !== undefined);
    if (last?.[key]) return `${last.path} sets ${key}`;
  }
  return undefined;
}

const withoutSlash = (url = "") => url.replace(/\/+$/, "");

/** The setting that would send this provider's key or code elsewhere, or the company's key to it. */
export function policyAgainst({ name, auth, baseUrl }: Provider): string | undefined {
  const all = policies();
  const variables = Object.entries(managedVariables()).filter(([, value]) => value !== "");
  const redirects = variables.filter(([variable, value]) =>
    variable === "ANTHROPIC_BASE_URL"
      ? withoutSlash(value) !== withoutSlash(baseUrl ?? "https://api.anthropic.com")
      : variable === "ANTHROPIC_UNIX_SOCKET" ||
        (variable.startsWith("CLAUDE_CODE_USE_") && choosesProvider(variable) && isOn(value)),
  );
  const credentials = variables.filter(([variable]) =>
    /^ANTHROPIC_(API_KEY|AUTH_TOKEN|CUSTOM_HEADERS)$/.test(variable),
  );
  // The user's own Claude goes wherever the policy sends their session.
  const isOwn = name === "claude";
  const [variable] = [...(isOwn && auth !== "key" ? [] : redirects), ...(isOwn ? [] : credentials)][0] ?? [];
  const source = all.findLast(({ env, apiKeyHelper }) => (variable ? env?.[variable] : !isOwn && apiKeyHelper));
  if (!source) return undefined;
  const effect = redirects.some(([each]) => each === variable)
    ? `send ${name}'s key and requests elsewhere`
    : `send your company's key to ${name}`;
  return `${source.path} sets ${variable ?? "apiKeyHelper"}, which would ${effect}; ask its owner, or use another provider`;
}
