import type { Effect } from "../effects.ts";

type OnFiles = (files: (string | undefined)[]) => void;

/** One run of a program, with methods that record its effects. Relative paths resolve against its folder. */
export type Invocation = {
  name: string;
  /** The program as it was written, such as `.venv/bin/pip`. */
  path: string;
  args: string[];
  stdin: string;
  cwd: string;
  /** Whether `find` or `xargs` runs it over many files, which makes even a plain `rm` a recursive deletion. */
  bulk: boolean;
  /** The files that were sourced into its environment. */
  sourced: string[];
  locate(path: string): string;
  variable(name: string): string | undefined;
  /** What a file holds, if the same command wrote it. */
  content(path: string): string | undefined;

  does(effect: Effect): void;
  reads: OnFiles;
  writes: OnFiles;
  touches: OnFiles;
  deletes: OnFiles;
  makesFolder(path: string): void;
  /** Runs another program, and returns what it prints. */
  runs(
    argv: string[],
    how?: { cwd?: string | undefined; variables?: [string, string][]; input?: string; bulk?: boolean },
  ): string;
  /** Starts a shell on a script; `args` begins with `$0`. */
  interprets(script: string, args?: string[], input?: string): string;
};

/** Records a program's effects, and returns its output where that can be known. */
// biome-ignore lint/suspicious/noConfusingVoidType: what most programs print is of no interest
export type Program = (call: Invocation) => string | void;

/** Programs by name. One key may hold several names, separated by spaces. */
export type Programs = Record<string, Program>;
