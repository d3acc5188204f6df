// How Codex is started. All is given on the command line, so the user's own config and login are never written.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths, withHome } from "../config/paths.ts";
import type { Launch } from "../runtime/launch.ts";
import { prepareLaunch } from "../runtime/launch.ts";
import type { LaunchOptions } from "../runtime/types.ts";
import { environment } from "../system/environment.ts";
import { badInput } from "../system/errors.ts";
import { offerSecret } from "../system/secret-socket.ts";
import { SELF } from "../system/self.ts";
import { shellQuote } from "../system/text.ts";

/** Each calls home, starts work that outlives the turn, or runs something that the hook is not asked about. */
const FEATURES_OFF =
  "plugins apps goals memories multi_agent image_generation browser_use computer_use shell_snapshot unified_exec_tty unbounded_connection_retries daemon_auto_start";

/** Codex resumes a thread only if its provider's id is still configured, so every provider has this one. */
export const PROVIDER_ID = "hekate";

export type Settings = Record<string, unknown>;

function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).flatMap(([key, inner]) => (inner === undefined ? [] : `${JSON.stringify(key)}=${toml(inner)}`))}}`;
}

export const flagsFor = (settings: Settings) =>
  Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${toml(value)}`]);

export function findCodex({ agents }: Config, searchPath = environment().searchPath): string {
  const found = Bun.which(withHome(agents.codex), { PATH: searchPath });
  if (found) return found;
  throw badInput(
    `Codex was not found: there is no executable ${agents.codex}`,
    "install it (npm install -g @openai/codex), or set [agents] codex to its path",
  );
}

export type CodexInvocation = Launch & { argv: string[] };

/** Dispose of it when that process has ended. */
export function codexInvocation(config: Config, options: LaunchOptions & { cwd: string }): CodexInvocation {
  const { provider, access, cwd, checkout, key } = options;
  const executable = findCodex(config, options.searchPath);
  const launch = prepareLaunch(config, options);
  const ticket = join(launch.folder, "ticket.json");
  const offer = key === undefined ? undefined : offerSecret(key, ticket);
  const hooks = [{ hooks: [{ type: "command", command: `${shellQuote(SELF)} _codex-hook` }] }];
  const toolsOff = access === "none" ? ["shell_tool", "view_image"] : [];

  const settings = {
    ...Object.fromEntries([...FEATURES_OFF.split(" "), ...toolsOff].map((name) => [`features.${name}`, false])),
    "features.hooks": true,
    ...Object.fromEntries(["SessionStart", "PreToolUse", "PostToolUse"].map((event) => [`hooks.${event}`, hooks])),
    model: provider.model,
    model_provider: PROVIDER_ID,
    [`model_providers.${PROVIDER_ID}`]: {
      name: provider.name,
      base_url: provider.baseUrl,
      wire_api: "responses",
      // Enough for a brief failure. Hekate handles longer ones, since it can move the task to another provider.
      request_max_retries: 1,
      stream_max_retries: 1,
      requires_openai_auth: provider.auth === "login",
      auth: offer && { command: SELF, args: ["_key", ticket] },
    },
    // A login also asks about its account, which must not go round the address that the user has chosen.
    ...(provider.auth === "login" &&
      provider.baseUrl && { chatgpt_base_url: provider.baseUrl.replace(/\/codex$/, "") }),
    ...(provider.context && { model_context_window: provider.context }),
    // A trusted repository could start servers and turn hooks off, and an unmarked one is written to the user's config.
    projects: Object.fromEntries(
      [cwd, checkout].flatMap((path) => [path, realpathSync(path)]).map((path) => [path, { trust_level: "untrusted" }]),
    ),
    // The environment is already without credentials, and has the tags by which processes are found.
    shell_environment_policy: { inherit: "all", ignore_default_excludes: true, exclude: [], include_only: [] },
    // A login shell would set PATH anew.
    allow_login_shell: false,
    "agents.enabled": false,
    "analytics.enabled": false,
    "skills.include_instructions": options.extraTools?.includes("skills") ?? false,
    check_for_update_on_startup: false,
    web_search: "disabled",
    notify: [],
  };
  return {
    ...launch,
    argv: [executable, ...flagsFor(settings)],
    env: {
      ...launch.env,
      ...provider.env,
      // Codex names its threads itself. The hook writes the name to this file.
      HEKATE_THREAD_FILE: access === "work" ? paths.thread(options.session.id) : undefined,
    },
    [Symbol.dispose]() {
      offer?.[Symbol.dispose]();
      launch[Symbol.dispose]();
    },
  };
}
