// A task's log is one file of JSON lines across all its attempts: the runtime's events as they came, and between
// them Hekate's own entries, of type "hekate".

import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { paths } from "../config/paths.ts";
import { iso } from "../system/clock.ts";
import { codeOf } from "../system/errors.ts";
import { namesIn } from "../system/files.ts";
import { maskKnown } from "../system/redact.ts";

export const ENTRY_KINDS = ["attempt", "prompt", "setup", "check", "review", "outcome", "note"] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

const MAX_RUN_BYTES = 32 * 1024 * 1024;

/** A task's log, or without a key the epic's own: its planner, and its first and final checks. */
export function logPath(epicId: string, key?: string): string {
  return join(paths.logs(epicId), key ? `task-${key}.jsonl` : "epic.jsonl");
}

function append(path: string, line: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  appendFileSync(path, `${maskKnown(line)}\n`, { mode: 0o600 });
}

/** `outputFile` holds the whole of an output that `text` shows in part. */
export function logEntry(path: string, kind: EntryKind, text: string, outputFile?: string): void {
  append(path, JSON.stringify({ type: "hekate", kind, at: iso(Date.now()), text, output_file: outputFile }));
}

/** Logs one run's lines, up to a limit. */
export function streamLogger(path: string): (line: string) => void {
  let room = MAX_RUN_BYTES;
  return (line) => {
    if (room <= 0) return;
    room -= line.length;
    if (room <= 0) logEntry(path, "note", "The rest of this run's output is not logged: it is over 32 MB.");
    else if (line.startsWith("{")) append(path, line);
    else logEntry(path, "note", line);
  };
}

/** Larger than any one line of a log. */
const WINDOW_BYTES = 4 * 1024 * 1024;

/**
 * The whole lines within `window` bytes of `offset`, or of the end when that is "tail". A line that is still being
 * written is left for the next call, which starts at `next`.
 */
export function readLines(path: string, offset: number | "tail", window = WINDOW_BYTES) {
  let file: number;
  try {
    file = openSync(path, "r");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return { lines: [], from: 0, next: 0 };
    throw error;
  }
  try {
    const { size } = fstatSync(file);
    // A log that is shorter than it was has been pruned and begun again.
    const from = offset === "tail" ? Math.max(0, size - window) : offset > size ? 0 : offset;
    const buffer = Buffer.allocUnsafe(Math.min(window, size - from));
    const bytes = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, from));
    const end = bytes.lastIndexOf(10) + 1;
    const lines = bytes.toString("utf8", 0, end).split("\n").filter(Boolean);
    return { lines, from, next: from + (end === 0 && bytes.length === window ? window : end) };
  } finally {
    closeSync(file);
  }
}

/** The size of each file among an epic's logs. */
export function logSizes(epicId: string): Record<string, number> {
  const sizeOf = (name: string) => statSync(join(paths.logs(epicId), name), { throwIfNoEntry: false })?.size ?? 0;
  const whole = namesIn(paths.logs(epicId)).filter((name) => /^\w[\w.-]*\.(jsonl|log)$/.test(name));
  return Object.fromEntries(whole.map((name) => [name, sizeOf(name)]));
}

/** Where a check's whole output is on this machine. The path that was recorded may be that of the epic's owner. */
export const outputFileHere = (recorded: string) => join(paths.logs(basename(dirname(recorded))), basename(recorded));
