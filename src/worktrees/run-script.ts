import type { Config } from "../config/config.ts";
import { PORTS_PER_SLOT } from "../config/ports.ts";
import type { Recipe } from "../config/recipe.ts";
import { keyVariables } from "../config/resolve.ts";
import type { Repository } from "../git/repository.ts";
import { formatDuration } from "../system/clock.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { type Environment, environment } from "../system/environment.ts";
import { digest } from "../system/ids.ts";
import { killProcessTree } from "../system/processes.ts";
import { maskKnown } from "../system/redact.ts";
import { run } from "../system/run.ts";
import { printable } from "../system/text.ts";
import { metadataOf } from "./metadata.ts";
import { redirectInto } from "./redirect.ts";

const MOST_OUTPUT_BYTES = 8 * 1024 * 1024;

/** A repository, and how to set it up and run its commands. `id` names its pool of worktrees. An epic is one. */
export type Project = Repository & { id: string; recipe: Recipe; searchPath: string };

export type WorktreeContext<P = Project> = { config: Config; project: P; worktree: string };

type ScriptContext = WorktreeContext<Omit<Project, "id">>;

/** What agents and scripts in this worktree get: its slot, its ports, and the repository's `[env]`. */
export function slotEnvironment({ config, project, worktree }: ScriptContext): Environment {
  const slot = metadataOf(worktree)?.slot ?? 0;
  const first = config.agents.first_port;
  const port = first + (slot % Math.floor((65_536 - first) / PORTS_PER_SLOT)) * PORTS_PER_SLOT;
  const fill = (value: string) =>
    value.replace(/\{(slot|port)(?:\+(\d+))?\}/g, (_all, name, plus = 0) =>
      String((name === "slot" ? slot : port) + Number(plus)),
    );
  return {
    PORT: String(port),
    ...Object.fromEntries(Object.entries(project.recipe.env).map(([name, value]) => [name, fill(value)])),
    HEKATE_SLOT: String(slot),
    HEKATE_PORT: String(port),
  };
}

export type ScriptResult = {
  command: string;
  passed: boolean;
  output: string;
  durationMs: number;
  killed?: boolean;
  cpuMs?: number;
  /** Where the output is kept, if it is long. */
  outputFile?: string | undefined;
  /** The remote worker that ran it. */
  ranOn?: string | undefined;
};

const scriptTag = (worktree: string): [string, string] => ["HEKATE_SCRIPT", digest(worktree)];

/** Kills whatever scripts have left running in a worktree, even if the process that started them has died. */
export async function killLeftoverScripts(worktree: string): Promise<void> {
  await killProcessTree({ tag: scriptTag(worktree) });
}

type Options = { timeoutMs?: number; signal?: AbortSignal | undefined; env?: Environment; stdin?: string };

/** Runs one of the repository's commands. Throws the signal's reason if that cut it short. */
export async function runScript(context: ScriptContext, command: string, options: Options = {}): Promise<ScriptResult> {
  const { config, project, worktree } = context;
  const { timeoutMs = project.recipe.timeout, signal, stdin } = options;
  // The command gets no credential, since agents can change the code that it runs.
  const allowed = withoutCredentials(environment().variables, config.agents.env, keyVariables(config));
  const inherited = redirectInto(worktree, project, { ...allowed, PATH: project.searchPath });
  const [tag, value] = scriptTag(worktree);
  const started = performance.now();
  const { code, stdout, stderr, timedOut, cpuMs } = await run(["sh", "-c", `exec 2>&1\n${command}`], {
    cwd: worktree,
    env: { ...options.env, ...inherited, ...slotEnvironment(context), [tag]: value },
    tag: [tag, value],
    maxBytes: MOST_OUTPUT_BYTES,
    timeoutMs,
    stdin,
    signal,
  });
  await killLeftoverScripts(worktree);
  signal?.throwIfAborted();
  const ending = timedOut ? `\n[stopped after ${formatDuration(timeoutMs)}]` : code === 0 ? "" : `\n[exit ${code}]`;
  const output = `${printable(maskKnown(stdout + stderr)).trimEnd()}${ending}`.trim();
  const durationMs = Math.round(performance.now() - started);
  return { command, passed: code === 0 && !timedOut, output, durationMs, killed: code > 128, cpuMs };
}
