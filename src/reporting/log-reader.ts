// Reads a log as a conversation.

import * as v from "valibot";
import { readLogLine } from "../agents/runtime.ts";
import type { LoggedStep } from "../runtime/types.ts";
import { parseJson, readIfPresent } from "../system/files.ts";
import { redact } from "../system/redact.ts";
import { clipMiddle, oneLine, printable } from "../system/text.ts";
import { ENTRY_KINDS, type EntryKind, logPath, outputFileHere, readLines } from "../tasks/log.ts";

/** Every text is redacted, free of terminal escapes, and clipped in the middle when it is long. */
export type LogEntry =
  /** Hekate's own. An `attempt` opens each attempt, and names its provider and model. */
  | { kind: EntryKind; at: string; text: string; output?: string }
  | Exclude<LoggedStep, { kind: "tool" }>
  /** `text` is the call on one line, and `input` all that the tool was given. */
  | { kind: "tool"; tool: string; text: string; input: string };

const MAX_TEXT = 8000;
const MAX_ENTRIES = 2000;

const ownSchema = v.object({
  type: v.literal("hekate"),
  kind: v.fallback(v.picklist(ENTRY_KINDS), "note"),
  at: v.string(),
  text: v.string(),
  output_file: v.optional(v.string()),
  output: v.optional(v.string()),
});

/** Redacts before it clips, since clipping could leave half a secret that redaction would miss. */
const safe = (text: string) => clipMiddle(redact(printable(text)), MAX_TEXT).trimEnd();

function toEntry(step: LoggedStep): LogEntry {
  if (step.kind !== "tool") return { ...step, text: safe(step.text) };
  const { tool, input, subject = JSON.stringify(input) } = step;
  // Every path starts with the agent's worktree, so that part is dropped.
  const text = safe(subject.replace(/\/[^\s"']*\/worktrees\/[^/\s]+\/[^/\s]+\//g, ""));
  const fullInput = safe(JSON.stringify(input, null, 2));
  return { kind: "tool", tool: oneLine(tool, 80), text: oneLine(text, 500), input: fullInput };
}

/** What one line of a log adds to the conversation. */
export function entriesOf(line: string): LogEntry[] {
  const value = parseJson(line);
  const own = v.safeParse(ownSchema, value);
  if (!own.success) return readLogLine(value).map(toEntry);
  const { kind, at, text, output } = own.output;
  return [{ kind, at, text: safe(text), ...(output && { output: redact(printable(output)) }) }];
}

/** Adds `output`, unclipped, to a line that shows only a part of a check's output. */
export function withWholeOutput(line: string): string {
  const { success, output: entry } = v.safeParse(ownSchema, parseJson(line));
  const output = success && entry.output_file ? readIfPresent(outputFileHere(entry.output_file)) : undefined;
  return success && output !== undefined ? JSON.stringify({ ...entry, output }) : line;
}

/** The end of a task's log, or without a key the epic's own. `truncated` says that earlier entries are left out. */
export function readLog(epicId: string, taskKey?: string): { entries: LogEntry[]; truncated: boolean } {
  const { lines, from } = readLines(logPath(epicId, taskKey), "tail");
  const entries = lines.flatMap(entriesOf);
  return { entries: entries.slice(-MAX_ENTRIES), truncated: from > 0 || entries.length > MAX_ENTRIES };
}

/** The tool call that a task's agent made last, on one line. */
export function latestCall(epicId: string, taskKey: string): string | undefined {
  const { lines } = readLines(logPath(epicId, taskKey), "tail", 32 * 1024);
  const step = lines.flatMap((line) => readLogLine(parseJson(line))).findLast(({ kind }) => kind === "tool");
  const call = step && toEntry(step);
  return call?.kind === "tool" ? oneLine(`${call.tool} ${call.text}`, 100) : undefined;
}
