// A log, read as a conversation.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import * as v from "valibot";
import { eventSchema, type StreamEvent } from "../claude/stream.ts";
import { codeOf } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { redact } from "../system/redact.ts";
import { clipMiddle, oneLine, printable } from "../system/text.ts";
import { ENTRY_KINDS, type EntryKind, logPath } from "../tasks/log.ts";

/** Every text is redacted, free of terminal escapes, and clipped in the middle when it is long. */
export type LogEntry =
  /** Hekate's own. An `attempt` opens each attempt, and names its provider and model. */
  | { kind: EntryKind; at: string; text: string }
  /** What the model said, and what ended its run other than its own last word. */
  | { kind: "say" | "error"; text: string }
  /** `text` is the call on one line, and `input` all that the tool was given. */
  | { kind: "tool"; tool: string; text: string; input: string }
  | { kind: "result"; failed: boolean; text: string };

const MAX_TEXT = 8000;
const MAX_ENTRIES = 2000;
/** Larger than any one line of a log. */
const WINDOW_BYTES = 4 * 1024 * 1024;

const ownSchema = v.object({
  type: v.literal("hekate"),
  kind: v.fallback(v.picklist(ENTRY_KINDS), "note"),
  at: v.string(),
  text: v.string(),
});

/** Redaction comes before the last cut, which might otherwise leave half a secret. */
const safe = (text: string) => clipMiddle(redact(printable(text)), MAX_TEXT).trimEnd();

/** The field that says most about a call, in the order in which they are looked for. */
const SUBJECTS = ["command", "file_path", "notebook_path", "pattern", "url", "query", "skill", "description"];

function toolEntry(tool: string, input: unknown): LogEntry {
  const fields = v.parse(v.fallback(v.record(v.string(), v.unknown()), {}), input);
  const subject = SUBJECTS.map((name) => fields[name]).find((value) => typeof value === "string");
  // An agent's paths all start with its worktree, which says nothing.
  const text = (subject ?? JSON.stringify(fields)).replace(/\/[^\s"']*\/worktrees\/[^/\s]+\/[^/\s]+\//g, "");
  return {
    kind: "tool",
    tool: oneLine(tool, 80),
    text: oneLine(safe(text), 500),
    input: safe(JSON.stringify(fields, null, 2)),
  };
}

const partsSchema = v.fallback(v.array(v.object({ type: v.string(), text: v.optional(v.string()) })), []);

function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return v
    .parse(partsSchema, content)
    .map(({ type, text }) => text ?? `[${type}]`)
    .join("\n");
}

function entriesOfEvent(event: StreamEvent): LogEntry[] {
  if (event.type === "result") {
    const text = [event.result, ...event.errors].filter(Boolean).join("\n") || (event.subtype ?? "the run failed");
    return event.is_error ? [{ kind: "error", text: safe(text) }] : [];
  }
  if (event.type === "system" && event.subtype === "api_retry") {
    return [{ kind: "error", text: `The request failed (${event.error_status ?? "no answer"}), and is tried again.` }];
  }
  if (event.type !== "assistant" && event.type !== "user") return [];
  // Claude Code words an API error as a message of its own, and the result says it again.
  if (event.message.model === "<synthetic>") return [];
  return event.message.content.flatMap(({ type, text, name, input, content, is_error }): LogEntry[] => {
    if (type === "tool_use") return [toolEntry(name ?? "tool", input)];
    if (type === "tool_result") return [{ kind: "result", failed: is_error, text: safe(textOf(content)) }];
    return event.type === "assistant" && type === "text" && text?.trim() ? [{ kind: "say", text: safe(text) }] : [];
  });
}

/** What one line of a log adds to the conversation. */
export function entriesOf(line: string): LogEntry[] {
  const value = parseJson(line);
  const own = v.safeParse(ownSchema, value);
  if (own.success) return [{ kind: own.output.kind, at: own.output.at, text: safe(own.output.text) }];
  const event = v.safeParse(eventSchema, value);
  return event.success ? entriesOfEvent(event.output) : [];
}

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

/** The end of a task's log, or without a key the epic's own. `truncated` says that earlier entries are left out. */
export function readLog(epicId: string, taskKey?: string): { entries: LogEntry[]; truncated: boolean } {
  const { lines, from } = readLines(logPath(epicId, taskKey), "tail");
  const entries = lines.flatMap(entriesOf);
  return { entries: entries.slice(-MAX_ENTRIES), truncated: from > 0 || entries.length > MAX_ENTRIES };
}

/** The tool call that a task's agent made last, on one line. */
export function latestCall(epicId: string, taskKey: string): string | undefined {
  const { lines } = readLines(logPath(epicId, taskKey), "tail", 32 * 1024);
  const line = lines.findLast((each) => each.includes('"tool_use"'));
  const call = entriesOf(line ?? "").findLast((entry) => entry.kind === "tool");
  return call && `${call.tool} ${call.text}`;
}
