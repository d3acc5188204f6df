import * as v from "valibot";
import type { LoggedStep } from "../runtime/types.ts";
import { eventSchema, SYNTHETIC } from "./stream.ts";

/** A tool call's subject is the first of these arguments that it has. */
const SUBJECTS = ["command", "file_path", "notebook_path", "pattern", "url", "query", "skill", "description"];

const inputSchema = v.fallback(v.record(v.string(), v.unknown()), {});
const partsSchema = v.fallback(v.array(v.object({ type: v.string(), text: v.optional(v.string()) })), []);

/** The steps of the conversation that one logged event of Claude Code's holds. */
export function readLogLine(line: unknown): LoggedStep[] {
  const { success, output: event } = v.safeParse(eventSchema, line);
  if (!success) return [];
  if (event.type === "result" && event.is_error) {
    const text = [event.result, ...event.errors].filter(Boolean).join("\n") || (event.subtype ?? "the run failed");
    return [{ kind: "error", text }];
  }
  if (event.type === "system" && event.subtype === "api_retry")
    return [{ kind: "error", text: `The request failed (${event.error_status ?? "no answer"}), and is tried again.` }];
  // Claude Code reports an API error in a synthetic message, and again in the result.
  if ((event.type !== "assistant" && event.type !== "user") || event.message.model === SYNTHETIC) return [];
  return event.message.content.flatMap(({ type, text, name, input, content, is_error }): LoggedStep[] => {
    if (type === "tool_use") return [toolCall(name ?? "tool", v.parse(inputSchema, input))];
    if (type === "tool_result") return [{ kind: "result", failed: is_error, text: textOf(content) }];
    return event.type === "assistant" && type === "text" && text?.trim() ? [{ kind: "say", text }] : [];
  });
}

function toolCall(tool: string, input: Record<string, unknown>): LoggedStep {
  const subject = SUBJECTS.map((name) => input[name]).find((value) => typeof value === "string");
  return { kind: "tool", tool, subject, input };
}

function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  const parts = v.parse(partsSchema, content);
  return parts.map(({ type, text }) => text ?? `[${type}]`).join("\n");
}
