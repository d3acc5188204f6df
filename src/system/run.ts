import { existsSync } from "node:fs";
import { ATTEMPT_TAG, type Environment, environment } from "./environment.ts";
import { codeOf, HekateError, messageOf } from "./errors.ts";
import type { Tag } from "./process-records.ts";
import { keepOnRecord } from "./process-records.ts";
import { timing } from "./timing.ts";

export type RunOptions = {
  cwd?: string | undefined;
  /** The whole environment; by default the one that children inherit. */
  env?: Environment | undefined;
  stdin?: string | undefined;
  timeoutMs: number;
  /** Bytes kept of each stream. Past it the middle is dropped, and `truncated` is set. */
  maxBytes?: number | undefined;
  /** Of stdout. "latin1" keeps every byte, for output that is passed on and not read. */
  encoding?: "utf8" | "latin1" | undefined;
  signal?: AbortSignal | undefined;
  /** Its processes are kept on record under this tag. */
  tag?: Tag;
};

export type RunResult = {
  code: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  truncated: boolean;
  /** The processor time of the program, and of the descendants that it waited for. */
  cpuMs: number;
};

/** A child that has ended may have left descendants that hold its pipes open. */
const DRAIN_MS = 500;

/** Runs a program to its end, with a time limit and bounded output. No shell is involved. */
export async function run(argv: string[], options: RunOptions): Promise<RunResult> {
  const child = start(argv, options);
  using record = options.tag && keepOnRecord(child.pid, options.tag);
  let timedOut = false;
  // SIGTERM lets git remove its lock files; SIGKILL is for a child that is stopped or ignores it.
  const end = () => {
    record?.refreshNow();
    child.kill("SIGTERM");
    setTimeout(() => child.kill("SIGKILL"), 1000).unref();
  };
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, options.timeoutMs);
  // Resume a child that was stopped by a signal. The reaper would not notice it, since our heartbeat continues.
  const resume = setInterval(() => child.kill("SIGCONT"), timing().stale);
  if (options.signal?.aborted) end();
  options.signal?.addEventListener("abort", end);

  const limit = options.maxBytes ?? 64 * 1024 * 1024;
  const stdout = collect(child.stdout, limit);
  const stderr = collect(child.stderr, limit);
  const code = await child.exited;
  clearTimeout(timer);
  clearInterval(resume);
  options.signal?.removeEventListener("abort", end);
  const [out, err] = await Promise.all([stdout.finish(options.encoding), stderr.finish()]);
  const cpuMs = Number(child.resourceUsage()?.cpuTime.total ?? 0) / 1000;
  return { code, stdout: out.text, stderr: err.text, timedOut, truncated: out.truncated || err.truncated, cpuMs };
}

/** Starts a program whose output the caller reads as it comes. Both pipes must be read. */
export function start(argv: string[], { cwd, env, stdin, tag }: Pick<RunOptions, "cwd" | "env" | "stdin" | "tag">) {
  const { variables, worker } = environment();
  try {
    return Bun.spawn(argv, {
      // A worker's child gets a session of its own, by which its orphans are found. Any other must get its caller's Ctrl-C.
      detached: tag !== undefined && variables[ATTEMPT_TAG] !== undefined && !worker,
      ...(cwd ? { cwd } : {}),
      env: env ?? environment().variables,
      stdin: stdin ? Buffer.from(stdin) : "ignore",
      stdout: "pipe",
      stderr: "pipe",
    });
  } catch (cause) {
    if (cwd && !existsSync(cwd)) throw new HekateError(`the folder ${cwd} is gone`, { cause });
    const why = codeOf(cause) === "ENOENT" ? "it is not installed, or not on PATH" : messageOf(cause);
    throw new HekateError(`could not start ${argv[0]}: ${why}`, { cause });
  }
}

/** Hands the terminal to a program until it ends, and returns its exit code. */
export async function runInteractive(argv: string[], { cwd, env }: Pick<RunOptions, "cwd" | "env">): Promise<number> {
  // Ctrl-C belongs to the program while it runs.
  const ignore = () => {};
  process.on("SIGINT", ignore);
  try {
    const stdio = { stdin: "inherit", stdout: "inherit", stderr: "inherit" } as const;
    return await Bun.spawn(argv, { ...(cwd ? { cwd } : {}), env: env ?? environment().variables, ...stdio }).exited;
  } finally {
    process.off("SIGINT", ignore);
  }
}

/** Reads a stream in the background, keeping its first quarter and its end when it is over the limit. */
export function collect(stream: ReadableStream<Uint8Array>, limit: number) {
  const reader = stream.getReader();
  const head: Uint8Array[] = [];
  const tail: Uint8Array[] = [];
  let headBytes = 0;
  let tailBytes = 0;
  let reads = 0;
  let droppedBytes = 0;

  const ended = (async () => {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      reads++;
      const room = Math.max(0, Math.floor(limit / 4) - headBytes);
      const first = read.value.subarray(0, room);
      const rest = read.value.subarray(room);
      if (first.length > 0) head.push(first);
      headBytes += first.length;
      tail.push(rest);
      tailBytes += rest.length;
      while (headBytes + tailBytes > limit) {
        const oldest = tail.shift() ?? new Uint8Array();
        const dropped = Math.min(oldest.length, headBytes + tailBytes - limit);
        if (dropped < oldest.length) tail.unshift(oldest.subarray(dropped));
        tailBytes -= dropped;
        droppedBytes += dropped;
      }
    }
  })();

  return {
    /** Call once the writer has exited. */
    async finish(encoding: RunOptions["encoding"] = "utf8") {
      // Gives up only after a whole interval without a read, so a busy machine never cuts output short.
      let seen = -1;
      let intervals = 0;
      const watch = setInterval(() => {
        if (seen === reads || ++intervals > 10) void reader.cancel();
        seen = reads;
      }, DRAIN_MS);
      await ended.finally(() => clearInterval(watch));
      const truncated = droppedBytes > 0;
      const gap = truncated ? [Buffer.from(`\n[… ${droppedBytes} bytes were not kept …]\n`)] : [];
      return { text: Buffer.concat([...head, ...gap, ...tail]).toString(encoding), truncated };
    },
  };
}
