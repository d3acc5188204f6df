import type { Config } from "../config/config.ts";
import { keyVariables } from "../config/resolve.ts";
import { formatDuration } from "../system/clock.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { type Environment, environment } from "../system/environment.ts";
import { digest } from "../system/ids.ts";
import { killProcessTree } from "../system/processes.ts";
import { maskKnown } from "../system/redact.ts";
import { run } from "../system/run.ts";
import { printable } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { metadataOf } from "./metadata.ts";

const PORTS_PER_SLOT = 100;

/** A worktree of an epic. */
export type WorktreeContext = { config: Config; epic: Epic; worktree: string };

/** As much of a site as a script needs. */
type ScriptContext = Omit<WorktreeContext, "epic"> & { epic: Pick<Epic, "recipe" | "searchPath"> };

/** What agents and scripts in this worktree get: its slot, its ports, and the repository's `[env]`. */
export function slotEnvironment({ config, epic, worktree }: ScriptContext): Environment {
  const slot = metadataOf(worktree)?.slot ?? 0;
  const first = config.agents.first_port;
  const port = first + (slot % Math.floor((65_536 - first) / PORTS_PER_SLOT)) * PORTS_PER_SLOT;
  const fill = (value: string) =>
    value.replace(/\{(slot|port)(?:\+(\d+))?\}/g, (_all, name, plus = 0) =>
      String((name === "slot" ? slot : port) + Number(plus)),
    );
  return {
    ...Object.fromEntries(Object.entries(epic.recipe.env).map(([name, value]) => [name, fill(value)])),
    HEKATE_SLOT: String(slot),
    HEKATE_PORT: String(port),
  };
}

/** The whole environment for the repository's own code. It holds no credential, since agents can change that code. */
function scriptEnvironment(site: ScriptContext): Environment {
  const { config, epic } = site;
  const inherited = withoutCredentials(environment().variables, config.agents.env, keyVariables(config));
  return { ...inherited, PATH: epic.searchPath, ...slotEnvironment(site) };
}

export type ScriptResult = { command: string; passed: boolean; output: string; durationMs: number };

const scriptsIn = (worktree: string): [string, string] => ["HEKATE_SCRIPT", digest(worktree)];

/** Ends whatever a script has left running in a worktree, its own or that of a process that died. */
export async function killLeftoverScripts(worktree: string): Promise<void> {
  await killProcessTree({ tag: scriptsIn(worktree) });
}

type Limits = { timeoutMs?: number; signal?: AbortSignal | undefined; env?: Environment; stdin?: string };

/** Runs one of the repository's commands. Throws the signal's reason if that cut it short. */
export async function runScript(
  site: ScriptContext,
  command: string,
  limits: Limits = {},
): Promise<ScriptResult & { killed: boolean }> {
  const { timeoutMs = site.epic.recipe.timeout, signal, stdin } = limits;
  const [tag, value] = scriptsIn(site.worktree);
  const started = performance.now();
  const { code, stdout, stderr, timedOut } = await run(["sh", "-c", `exec 2>&1\n${command}`], {
    cwd: site.worktree,
    env: { ...limits.env, ...scriptEnvironment(site), [tag]: value },
    maxBytes: 32 * 1024,
    timeoutMs,
    stdin,
    signal,
  });
  await killLeftoverScripts(site.worktree);
  signal?.throwIfAborted();
  const ending = timedOut ? `\n[stopped after ${formatDuration(timeoutMs)}]` : code === 0 ? "" : `\n[exit ${code}]`;
  const output = `${printable(maskKnown(stdout + stderr)).trimEnd()}${ending}`.trim();
  const durationMs = Math.round(performance.now() - started);
  return { command, passed: code === 0 && !timedOut, output, durationMs, killed: code > 128 };
}
