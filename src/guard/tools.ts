// Lists the effects that a tool call would have.
import { basename } from "node:path";
import { withHome } from "../config/paths.ts";
import type { GuardContext } from "./context.ts";
import { absolute } from "./disk.ts";
import { type CallEffect, type Query, Unreadable } from "./effects.ts";
import { asGlob, DEEP, sanitize } from "./symbols.ts";

export type ToolCall = { tool: string; input: Record<string, unknown> };

export async function effectsOf(
  { tool, input }: ToolCall,
  context: GuardContext,
  deadline: number,
): Promise<CallEffect[]> {
  const text = (key: string) => (typeof input[key] === "string" ? input[key] : undefined);
  const locate = (path: string) => absolute(context.cwd, withHome(sanitize(path).trim(), context.home));
  const on = (kind: "read" | "write", path?: string): CallEffect[] => (path ? [{ kind, path, argv: [] }] : []);
  const given = text("file_path") ?? text("notebook_path");
  const file = given && locate(given);

  switch (tool) {
    case "Bash":
    case "Monitor":
      return readCommand(text("command") ?? "", context, deadline);
    case "Read":
    case "NotebookRead":
      return on("read", file);
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit":
      return on("write", file);
    case "apply_patch": {
      const headers = (text("command") ?? "").matchAll(/^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
      return [...headers].flatMap(([, path = ""]) => on("write", locate(path)));
    }
    case "Grep": {
      if (input.output_mode === "files_with_matches" || input.output_mode === "count") return [];
      const root = locate(text("path") ?? ".");
      const globs = globsIn(text("glob") ?? "");
      const query: Query = {
        // A multiline pattern may include any line in its match.
        patterns: [input.multiline ? "" : (text("pattern") ?? "")],
        syntax: "extended",
        anyCase: Boolean(input["-i"]),
        wholeWords: false,
        inverted: false,
        excluded: globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])),
      };
      const paths = globs.flatMap((glob) => (glob.startsWith("!") ? [] : `${root}/${DEEP}/${asGlob(basename(glob))}`));
      return [...on("read", root), ...paths.map((path): CallEffect => ({ kind: "search", path, query, argv: [] }))];
    }
    default:
      return [];
  }
}

/** The Grep tool takes several globs in one text, as in `*.{ts,json} !dist`. */
function globsIn(text: string): string[] {
  return sanitize(text.slice(0, 1000))
    .replace(/(\S*)\{([^{}]*)\}(\S*)/, (_, before, choices: string, after) =>
      choices.replace(/[^,]+/g, (choice) => before + choice + after),
    )
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** Within this length and this number of expansions and brackets, parsing is always fast. */
const SMALL = { length: 2000, openers: 16 };

async function readCommand(command: string, context: GuardContext, deadline: number): Promise<CallEffect[]> {
  const { effectsOfCommand } = await import("./shell/evaluate.ts");
  const read = () => effectsOfCommand(command, context, deadline);
  try {
    if (command.length <= SMALL.length && command.split(/[$({]/).length <= SMALL.openers) return read();
    // The parser has no time limit of its own, but node:vm can enforce one.
    const { runInNewContext } = await import("node:vm");
    return runInNewContext("read()", { read }, { timeout: Math.max(1, Math.ceil(deadline - performance.now())) });
  } catch (error) {
    if (error instanceof RangeError) throw new Unreadable("it is too large, or nested too deeply");
    if (performance.now() >= deadline) throw new Unreadable("it takes too long to read");
    throw error;
  }
}
