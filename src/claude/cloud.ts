// A company's own Claude, on Bedrock, Vertex or Foundry. Claude Code signs in to those by itself.

import type { Cloud } from "../config/presets.ts";
import { CLOUDS } from "../config/presets.ts";
import type { Environment } from "../system/environment.ts";

/** `address` variables say where requests go. `account` matches all else that Claude Code needs there. */
const VARIABLES: Record<Cloud, { address: string[]; account: RegExp }> = {
  bedrock: {
    address: ["ANTHROPIC_BEDROCK_BASE_URL", "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
    account: /^(AWS_|ANTHROPIC_BEDROCK_|ANTHROPIC_SMALL_FAST_MODEL_AWS_REGION$|CLAUDE_CODE_SKIP_BEDROCK_AUTH$)/,
  },
  vertex: {
    address: ["ANTHROPIC_VERTEX_BASE_URL"],
    account:
      /^(GOOGLE_|GCLOUD_|CLOUDSDK_|CLOUD_ML_REGION$|VERTEX_REGION_|ANTHROPIC_VERTEX_|CLAUDE_CODE_SKIP_VERTEX_AUTH$)/,
  },
  foundry: {
    address: ["ANTHROPIC_FOUNDRY_BASE_URL", "ANTHROPIC_FOUNDRY_RESOURCE"],
    account: /^(AZURE_|ANTHROPIC_FOUNDRY_|CLAUDE_CODE_SKIP_FOUNDRY_AUTH$)/,
  },
};

/** A cloud has names of its own for the models, and may be behind the company's gateway. */
const ON_ANY_CLOUD = /^ANTHROPIC_(DEFAULT_(OPUS|SONNET|HAIKU)_MODEL|SMALL_FAST_MODEL|CUSTOM_HEADERS)$/;

export const switchOf = (cloud: Cloud) => `CLAUDE_CODE_USE_${cloud.toUpperCase()}`;

export const isOn = (value: string | undefined) => /^(1|true|yes|on)$/i.test(value ?? "");

export const cloudIn = (variables: Environment) => CLOUDS.find((cloud) => isOn(variables[switchOf(cloud)]));

/** From the variables of the user's own session: what no repository may override, and the credentials. */
export function cloudVariables(cloud: Cloud, session: Environment) {
  const { address, account } = VARIABLES[cloud];
  const matching = (pattern: RegExp) =>
    Object.entries(session).flatMap(([name, value]) => (value && pattern.test(name) ? [[name, value] as const] : []));
  return {
    pinned: Object.fromEntries([
      [switchOf(cloud), "1"] as const,
      ...address.map((name) => [name, session[name] ?? ""] as const),
      ...matching(ON_ANY_CLOUD),
    ]),
    account: Object.fromEntries(matching(account)),
  };
}
