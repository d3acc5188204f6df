// The provider that the user's own Claude Code is already set up for.

import * as v from "valibot";
import { cloudIn, switchOf } from "../claude/cloud.ts";
import { managedVariables } from "../claude/policy.ts";
import { userSettings } from "../claude/user-setup.ts";
import { claudeFamilyOf, PRESETS } from "../config/presets.ts";
import { readUserFile } from "../system/decode.ts";
import { environment } from "../system/environment.ts";
import { parseJson } from "../system/files.ts";
import { settingsPaths } from "./settings-file.ts";

/** `table` goes into the config, and `key` into the provider's key file. */
export type Adopted = { name: string; table: Record<string, string>; key?: string | undefined; source: string };

const helperSchema = v.fallback(v.object({ apiKeyHelper: v.optional(v.string()) }), {});

export function providerInSettings(checkout: string): Adopted | undefined {
  const variables = { ...userSettings(checkout).env, ...managedVariables() };
  const cloud = cloudIn({ ...environment().variables, ...variables });
  if (cloud) return { name: "claude", table: { auth: cloud }, source: switchOf(cloud) };

  const base_url = variables.ANTHROPIC_BASE_URL;
  const host = URL.parse(base_url ?? "")?.hostname;
  if (!base_url || !host || host === "api.anthropic.com") return undefined;
  const source = "ANTHROPIC_BASE_URL in Claude Code's settings";
  const key = variables.ANTHROPIC_AUTH_TOKEN || variables.ANTHROPIC_API_KEY || undefined;
  const { apiKeyHelper } = v.parse(helperSchema, parseJson(readUserFile(settingsPaths.user()) ?? ""));
  const keyed: Adopted["table"] = key ? { auth: "key" } : apiKeyHelper ? { key_command: apiKeyHelper } : {};

  const [preset] = Object.entries(PRESETS).find(([, { baseUrl }]) => URL.parse(baseUrl ?? "")?.hostname === host) ?? [];
  if (preset) return key || apiKeyHelper ? { name: preset, table: keyed, key, source } : undefined;
  const model =
    variables.ANTHROPIC_MODEL || variables.ANTHROPIC_DEFAULT_OPUS_MODEL || variables.ANTHROPIC_DEFAULT_SONNET_MODEL;
  // With no other maker's model named, it is a gateway to Claude.
  if (!model || claudeFamilyOf(model)) return { name: "claude", table: { base_url, ...keyed }, key, source };
  const name = /^(localhost|[\d.]+|\[.*)$/.test(host) ? "local" : (host.split(".").at(-2) ?? host);
  return {
    name: Object.hasOwn(PRESETS, name) ? `${name}-own` : name,
    table: { base_url, model, ...keyed },
    key,
    source,
  };
}
