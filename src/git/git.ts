import { withoutKeys } from "../system/credentials.ts";
import type { Environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { type RunOptions, type RunResult, run } from "../system/run.ts";
import { oneLine, shellQuote } from "../system/text.ts";
import { timing } from "../system/timing.ts";

export type GitOptions = {
  stdin?: string;
  env?: Environment;
  maxBytes?: number;
  encoding?: RunOptions["encoding"];
  /** Run as the user would: with the repository's hooks and their own settings. */
  asUser?: boolean;
};

/** Hekate's own bookkeeping runs no hook, starts no background process and ignores the user's preferences. */
const PLUMBING = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
  "core.quotePath=false",
  "color.ui=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "submodule.recurse=false",
].flatMap((setting) => ["-c", setting]);

/** Runs git, whatever its exit code. */
export function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<RunResult> {
  return runIn(cwd, ["git", ...(options.asUser ? [] : PLUMBING), ...args], options);
}

function runIn(cwd: string, argv: string[], options: GitOptions): Promise<RunResult> {
  return run(argv, {
    cwd,
    // Optional locks would let `status` rewrite the user's index.
    env: { ...withoutKeys(), GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", ...options.env },
    stdin: options.stdin,
    maxBytes: options.maxBytes ?? 256 * 1024 * 1024,
    encoding: options.encoding,
    timeoutMs: timing().git,
  });
}

/** Runs git and returns its output without the final newline. Throws if it fails. */
export async function git(cwd: string, args: string[], options: GitOptions = {}): Promise<string> {
  const result = await tryGit(cwd, args, options);
  if (result.code !== 0) throw gitFailure(args, result);
  return result.stdout.replace(/\n$/, "");
}

/** For commands where exit 1 means "no", which gives undefined. Any other failure, such as a killed git, throws. */
export async function askGit(cwd: string, args: string[], options: GitOptions = {}): Promise<string | undefined> {
  const result = await tryGit(cwd, args, options);
  if (result.code > 1) throw gitFailure(args, result);
  return result.code === 0 ? result.stdout.replace(/\n$/, "") : undefined;
}

/** Pipes one git into another, for output too large to hold. The second must fail if its input is cut short. */
export async function gitPipe(cwd: string, first: string[], second: string[], stdin: string): Promise<void> {
  const commands = [first, second].map((args) => ["git", ...PLUMBING, ...args].map(shellQuote).join(" "));
  const result = await runIn(cwd, ["sh", "-c", commands.join(" | ")], { stdin });
  if (result.code !== 0) throw gitFailure(first, result);
}

/** For output that `-z` separates. */
export async function gitList(cwd: string, args: string[], options: GitOptions = {}): Promise<string[]> {
  return (await git(cwd, args, options)).split("\0").filter(Boolean);
}

export function gitFailure(args: string[], { code, stderr, timedOut }: RunResult): HekateError {
  const why = timedOut ? "it did not finish in time" : oneLine(stderr, 400) || `exit ${code}`;
  return new HekateError(`git ${args.find((word) => /^[a-z][a-z-]*$/.test(word))} failed: ${why}`);
}
