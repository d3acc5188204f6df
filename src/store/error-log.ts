import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { paths } from "../config/paths.ts";
import { iso } from "../system/clock.ts";
import { explain, HekateError } from "../system/errors.ts";
import { redact } from "../system/redact.ts";

const MAX_BYTES = 1024 * 1024;

/** For processes that have no terminal. It needs no database, and never throws. */
export function logError(where: string, error: unknown): void {
  try {
    const path = paths.errorLog();
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(path, `${path}.1`);
    const unexpected = error instanceof Error && !(error instanceof HekateError);
    appendFileSync(path, `${iso(Date.now())} ${where}: ${redact((unexpected && error.stack) || explain(error))}\n`);
  } catch {
    // The disk is full or read-only, and there is nowhere left to say so.
  }
}

/** For a step whose failure is worth a line in the log, and must not stop its caller. */
export function orLogged<Result>(where: string, step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    logError(where, error);
    return undefined;
  }
}
