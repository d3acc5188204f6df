import * as v from "valibot";
import { guardSchema } from "./guard.ts";
import { modelHooksSchema } from "./model-hooks.ts";
import { priceSchema, providerSchema } from "./provider-table.ts";
import {
  destination,
  duration,
  filled,
  flag,
  listOf,
  number,
  oneOf,
  providerName,
  share,
  table,
  text,
  url,
  variableName,
  whole,
} from "./values.ts";

const plannerSchema = table({
  base_url: v.optional(url("http", "https")),
  key_env: v.optional(variableName),
  key_command: v.optional(filled),
  model: v.optional(filled),
  price: v.optional(priceSchema),
  provider: v.optional(providerName),
  approve: v.optional(flag, false),
});

const EXTRA_TOOLS = ["subagents", "skills", "notebooks"] as const;
export type ExtraTool = (typeof EXTRA_TOOLS)[number];

const agentsSchema = table({
  claude: v.optional(filled, "claude"),
  codex: v.optional(filled, "codex"),
  max: v.optional(whole(1), 12),
  attempts: v.optional(whole(1), 3),
  stall: v.optional(duration, "10m"),
  turns: v.optional(whole(1), 500),
  timeout: v.optional(duration, "4h"),
  budget: v.optional(number(0)),
  flat_rate_budget: v.optional(number(0), 200),
  memory_mb: v.optional(whole(0), 400),
  disk_mb: v.optional(whole(0), 200),
  first_port: v.optional(whole(1024, 60_000), 20_000),
  env: v.optional(listOf(variableName), []),
  tools: v.optional(listOf(oneOf(EXTRA_TOOLS)), []),
  mcp: v.optional(listOf(filled), []),
  sandbox: v.optional(flag, false),
  keep_awake: v.optional(flag, true),
});

const reviewSchema = table({
  enabled: v.optional(flag, true),
  prefetch: v.optional(flag, true),
});

const eventsSchema = table({
  url: v.optional(url("http", "https")),
  keep: v.optional(duration, "90d"),
  max_mb: v.optional(number(0), 50),
});

const alertsSchema = table({
  quota: v.optional(share, "20%"),
  notify: v.optional(filled),
  desktop: v.optional(flag, true),
});

const logsSchema = table({
  keep: v.optional(duration, "30d"),
  max_mb: v.optional(number(0), 500),
});

const shortcutsSchema = table({
  /** An absolute or `~/` folder is the user's own. A relative one is looked for in each project. */
  folders: v.optional(listOf(filled), []),
});

const memorySchema = table({
  enabled: v.optional(flag, true),
  fade: v.optional(duration, "7d"),
});
export type MemorySettings = v.InferOutput<typeof memorySchema>;

const beadsSchema = table({
  enabled: v.optional(flag, true),
  /** For one call of `bd`. */
  timeout: v.optional(duration, "30s"),
  /** How long an agent's start or an epic's end waits for an answer from Beads. */
  wait: v.optional(duration, "15s"),
  /** How often a running epic's issues are read when nothing else triggers a read. */
  poll: v.optional(duration, "15s"),
});

const repoSchema = table({
  providers: v.optional(listOf(providerName)),
  remote: v.optional(flag, true),
});

const platform = v.pipe(
  text,
  v.trim(),
  v.toLowerCase(),
  v.regex(/^(any|(linux|darwin)-(x64|arm64))$/, 'must be "any", or a platform such as "linux-x64" or "darwin-arm64"'),
);

const remoteSchema = table({
  checks: v.optional(oneOf(["off", "overflow", "always"]), "off"),
  epics: v.optional(destination, "here"),
  platforms: v.optional(listOf(platform), []),
  wait: v.optional(duration, "10s"),
  max_bundle_mb: v.optional(number(0.001, 250), 50),
});

export const configSchema = table({
  providers: v.optional(v.record(providerName, providerSchema)),
  planner: v.optional(plannerSchema, {}),
  agents: v.optional(agentsSchema, {}),
  checks: v.optional(table({ parallel: v.optional(whole(1)), coverage: v.optional(flag, true) }), {}),
  review: v.optional(reviewSchema, {}),
  repos: v.optional(v.record(text, repoSchema), {}),
  remote: v.optional(remoteSchema, {}),
  redis: v.optional(table({ url: v.optional(url("redis", "rediss")) }), {}),
  events: v.optional(eventsSchema, {}),
  alerts: v.optional(alertsSchema, {}),
  logs: v.optional(logsSchema, {}),
  guard: v.optional(guardSchema, {}),
  shortcuts: v.optional(shortcutsSchema, {}),
  memory: v.optional(memorySchema, {}),
  hooks: v.optional(modelHooksSchema, {}),
  beads: v.optional(beadsSchema, {}),
});

export type ConfigFile = v.InferOutput<typeof configSchema>;
