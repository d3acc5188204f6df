import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { isCloud } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import type { ExtraTool } from "../config/schema.ts";
import type { Launch } from "../runtime/launch.ts";
import { effortFor, prepareLaunch } from "../runtime/launch.ts";
import type { LaunchOptions } from "../runtime/types.ts";
import { environment } from "../system/environment.ts";
import { writeAtomically } from "../system/files.ts";
import { recordFolder, tagsToRecord } from "../system/process-records.ts";
import { SELF } from "../system/self.ts";
import { paragraphs, shellQuote } from "../system/text.ts";
import { connect } from "./connection.ts";
import { findClaude } from "./executable.ts";
import { HOOK_EVENTS, hookEntry } from "./hook-entries.ts";
import { LONGEST_TOOL_CALL } from "./long-calls.ts";
import { managesMcp, managesPermissions } from "./policy.ts";
import { cloudLogins, mcpServers, userInstructions, userSettings } from "./user-setup.ts";

/** Claude Code's default set also has worktrees, schedules and wake-ups, which would outlive or escape the attempt. */
const TOOLS = {
  work: ["Bash", "Read", "Edit", "Write", "Glob", "Grep", "TaskStop", "WebFetch"],
  read: ["Read", "Glob", "Grep"],
  none: [],
};

/** Each adds kilobytes to every request. */
const EXTRA_TOOLS: Record<ExtraTool, string> = { subagents: "Task", skills: "Skill", notebooks: "NotebookEdit" };

/** Partial messages carry each reply's final token count, and show that a long reply is still coming. */
const HEADLESS = ["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"];

/** In this mode reading inside the working directory needs no permission, and all else is refused. */
const READ_ONLY = ["--permission-mode", "dontAsk", "--disable-slash-commands"];

/** `hekate check` needs Hekate's state, which the sandbox would not let it write. */
const SANDBOX = {
  enabled: true,
  failIfUnavailable: true,
  allowUnsandboxedCommands: false,
  excludedCommands: ["hekate check"],
};

/** Claude Code starts every system prompt with "You are a Claude agent", whichever model reads it. */
const identityOf = ({ name, model }: Provider) =>
  name !== "claude" &&
  `You are the model ${model}. Where this prompt calls you Claude, it means Claude Code, the program that runs you.`;

export type Invocation = Launch & { argv: string[] };

/** The command that starts Claude Code on one provider. Dispose of it when that process has ended. */
export function invocation(config: Config, options: LaunchOptions & { interactive?: boolean }): Invocation {
  const { provider, access, checkout, session, searchPath = environment().searchPath } = options;
  const executable = findClaude(config.agents.claude, searchPath);
  const user = userSettings(checkout);
  const given = { ...environment().variables, ...user.env };
  const launch = prepareLaunch(config, options, given);
  const file = (name: string, content: string) => {
    writeAtomically(join(launch.folder, name), content);
    return join(launch.folder, name);
  };
  const connection = connect(provider, options.key, launch.folder, launch.env, given);

  const works = access === "work";
  // In an interactive run the user answers Claude Code's questions.
  const events = works
    ? [...HOOK_EVENTS, ...(options.interactive ? [] : ["PermissionRequest"])]
    : ["SessionStart", "PreToolUse"];
  // Each Bash call has a session of its own, which may be over, but for its orphans, before anyone has looked.
  const records = works && !config.agents.sandbox ? tagsToRecord(launch.tag).map(recordFolder) : [];
  const recordShell = records.map((each) => `touch ${shellQuote(each)}/$$ 2>/dev/null || true\n`).join("");
  const settings = {
    ...connection.settings,
    env: {
      ...connection.settings.env,
      // Enough for a brief failure. Hekate handles longer ones, since it can move the task to another provider.
      ...(!options.interactive && { CLAUDE_CODE_MAX_RETRIES: "2" }),
      BASH_MAX_TIMEOUT_MS: String(LONGEST_TOOL_CALL),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
      HEKATE_ROLE: options.role,
      ...(recordShell && { CLAUDE_ENV_FILE: file("shell.sh", recordShell) }),
      // Such a policy drops --allowedTools, so the hook answers in its place.
      ...(works && managesPermissions() && { HEKATE_PERMITS_TOOLS: "1" }),
    },
    ...(isCloud(provider.auth) && cloudLogins()),
    disableAllHooks: false,
    hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [hookEntry(SELF)] }]])),
    permissions: { deny: user.deny },
    ...(config.agents.sandbox && works && { sandbox: SANDBOX }),
  };

  const servers = works ? mcpServers(checkout, config.agents.mcp) : {};
  const extras = options.interactive
    ? Object.values(EXTRA_TOOLS)
    : (options.extraTools ?? []).map((name) => EXTRA_TOOLS[name]);
  const tools = [...TOOLS[access], ...extras];
  const allowed = [...tools, ...Object.keys(servers).map((name) => `mcp__${name}`)];
  const instructions = paragraphs(identityOf(provider), access !== "none" && userInstructions(checkout));
  const argv = [
    executable,
    ...(options.interactive ? [] : HEADLESS),
    ...[session.resume ? "--resume" : "--session-id", session.id, "--model", provider.model],
    // A read-only run works in the user's checkout, where even the project's own hooks must not write.
    ...["--setting-sources", works ? "project" : ""],
    ...["--settings", file("settings.json", JSON.stringify(settings))],
    ...(managesMcp()
      ? []
      : ["--strict-mcp-config", "--mcp-config", file("mcp.json", JSON.stringify({ mcpServers: servers }))]),
    ...["--tools", tools.join(",")],
    ...(options.complexity ? ["--effort", effortFor(options.complexity)] : []),
    // As root, Claude Code refuses to skip permissions; allowing each tool has the same effect for anyone.
    ...(works ? ["--permission-mode", "acceptEdits", "--allowedTools", allowed.join(",")] : READ_ONLY),
    ...(instructions ? ["--append-system-prompt-file", file("instructions.md", instructions)] : []),
    // A run without tools does not need the long default prompt, which would be most of its cost.
    ...(access === "none" ? ["--system-prompt", "Answer what you are asked, briefly."] : []),
    ...(options.schema ? ["--json-schema", JSON.stringify(options.schema)] : []),
  ];
  return {
    ...launch,
    argv,
    env: connection.env,
    [Symbol.dispose]() {
      connection[Symbol.dispose]();
      launch[Symbol.dispose]();
    },
  };
}
