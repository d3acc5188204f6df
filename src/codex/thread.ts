// Opens the conversation for one run.

import { join } from "node:path";
import { paths } from "../config/paths.ts";
import type { RunRequest } from "../runtime/types.ts";
import { readUserFile } from "../system/decode.ts";
import { readIfPresent } from "../system/files.ts";
import { clip, paragraphs } from "../system/text.ts";
import type { Settings } from "./invocation.ts";
import { PROVIDER_ID } from "./invocation.ts";
import type { Server } from "./server.ts";
import { Refusal } from "./server.ts";

/** Trusts Hekate's hooks, which Codex would otherwise skip in silence, and turns the user's hooks and MCP servers off. */
export async function isolatingSettings(server: Server, cwd: string): Promise<Settings> {
  const [{ data }, { config }] = await Promise.all([
    server.call("hooks/list", { cwds: [cwd] }),
    server.call("config/read", { cwd }),
  ]);
  const states = data
    .flatMap(({ hooks }) => hooks)
    .map(({ key, source, currentHash }) => [
      key,
      source === "sessionFlags" ? { enabled: true, trusted_hash: currentHash } : { enabled: false },
    ]);
  return {
    "hooks.state": Object.fromEntries(states),
    mcp_servers: Object.fromEntries(Object.keys(config.mcp_servers).map((name) => [name, { enabled: false }])),
  };
}

/** Codex reads none of these in a repository that is not trusted. */
export function repositoryInstructions(cwd: string): string {
  const texts = new Map(
    ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"].map((name) => [readUserFile(join(cwd, name))?.trim() ?? "", name]),
  );
  texts.delete("");
  return paragraphs(
    ...[...texts].map(([text, name]) => `The repository's instructions in ${name}:\n\n${clip(text, 32_000)}`),
  );
}

const ANSWERING =
  "Where you are asked for structured output, that is your final message. Nobody reads any other, and nobody can answer a question meanwhile.";

/** Returns the thread's id. Undefined if the conversation to resume is gone. */
export async function openThread(
  server: Server,
  { access, cwd, provider, session }: RunRequest,
): Promise<string | undefined> {
  const works = access === "work";
  const params = {
    cwd,
    model: provider.model,
    modelProvider: PROVIDER_ID,
    approvalPolicy: "never",
    // As with any agent, the guard is what confines it. Codex's own sandbox would cut the network and `hekate check`.
    sandbox: works ? "danger-full-access" : "read-only",
    config: await isolatingSettings(server, cwd),
    developerInstructions: paragraphs(ANSWERING, works && repositoryInstructions(cwd)),
    // A run without tools does not need the long default prompt, which would be most of its cost.
    ...(access === "none" && { baseInstructions: "Answer what you are asked, briefly." }),
  };
  // A planner's or a reviewer's thread is not stored, so that it is not among the user's own.
  if (!works || !session.resume) return (await server.call("thread/start", { ...params, ephemeral: !works })).thread.id;

  const threadId = readIfPresent(paths.thread(session.id));
  try {
    return threadId && (await server.call("thread/resume", { ...params, threadId, excludeTurns: true })).thread.id;
  } catch (error) {
    if (error instanceof Refusal && /no rollout|not found|failed to (load|read)/i.test(error.message)) return undefined;
    throw error;
  }
}
