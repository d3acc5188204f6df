export const EXIT = { done: 0, failed: 1, usage: 2, needsPerson: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

type Details = { hint?: string | undefined; exitCode?: ExitCode; cause?: unknown };

/** A failure that a person can act on: the message says what happened and what is safe, the hint what to do. */
export class HekateError extends Error {
  readonly hint: string | undefined;
  readonly exitCode: ExitCode;

  constructor(message: string, { hint, exitCode = EXIT.failed, cause }: Details = {}) {
    super(message, { cause });
    this.name = "HekateError";
    this.hint = hint;
    this.exitCode = exitCode;
  }
}

/** Wrong usage, config or plan, found before anything was started. */
export function badInput(message: string, hint: string): HekateError {
  return new HekateError(message, { hint, exitCode: EXIT.usage });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message and its remedy as one sentence, for places that hold a single string. */
export function explain(error: unknown): string {
  return error instanceof HekateError && error.hint ? `${error.message} (${error.hint})` : messageOf(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** For a step whose failure means only that there is no result. */
export function orUndefined<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
