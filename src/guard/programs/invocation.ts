import type { Effect } from "../effects.ts";

type OnFiles = (files: (string | undefined)[]) => void;

/** One run of a program, and the means to say what it does. Relative paths are taken from its folder. */
export type Invocation = {
  name: string;
  args: string[];
  stdin: string;
  cwd: string;
  /** Whether `find` or `xargs` runs it over many files, which makes even a plain `rm` a recursive deletion. */
  sweeping: boolean;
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
  /** Starts another program, and gives what that prints. */
  runs(
    argv: string[],
    how?: { cwd?: string | undefined; variables?: [string, string][]; input?: string; sweeps?: boolean },
  ): string;
  /** Starts a shell on a script; `args` begins with `$0`. */
  interprets(script: string, args?: string[], input?: string): string;
};

/** Says what a program does with its arguments, and returns what it prints where that can be known. */
// biome-ignore lint/suspicious/noConfusingVoidType: what most programs print is of no interest
export type Program = (call: Invocation) => string | void;

/** Programs by name. One key may hold several names, with spaces between. */
export type Programs = Record<string, Program>;
