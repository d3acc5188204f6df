// From a tool call to what it would do.
import { basename } from "node:path";
import { withHome } from "../config/paths.ts";
import type { GuardContext } from "./context.ts";
import { absolute } from "./disk.ts";
import { type Act, type Query, Unreadable } from "./effects.ts";
import { asGlob, DEEP, plain } from "./symbols.ts";

export type ToolCall = { tool: string; input: Record<string, unknown> };

export async function actsOf({ tool, input }: ToolCall, scene: GuardContext, deadline: number): Promise<Act[]> {
  const text = (key: string) => (typeof input[key] === "string" ? input[key] : undefined);
  const locate = (path: string) => absolute(scene.cwd, withHome(plain(path).trim(), scene.home));
  const on = (kind: "read" | "write", paths: (string | undefined)[]) =>
    paths.flatMap((path): Act[] => (path ? [{ kind, path, argv: [] }] : []));
  const given = text("file_path") ?? text("notebook_path");
  const file = given && locate(given);

  switch (tool) {
    case "Bash":
    case "Monitor":
      return readCommand(text("command") ?? "", scene, deadline);
    case "Read":
    case "NotebookRead":
      return on("read", [file]);
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit":
      return on("write", [file]);
    case "Grep": {
      if (input.output_mode === "files_with_matches" || input.output_mode === "count") return [];
      const root = locate(text("path") ?? ".");
      const globs = globsIn(text("glob") ?? "");
      const query: Query = {
        // Across lines, any of them may be a part of a match.
        patterns: [input.multiline ? "" : (text("pattern") ?? "")],
        syntax: "extended",
        anyCase: Boolean(input["-i"]),
        wholeWords: false,
        inverted: false,
        excluded: globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])),
      };
      const paths = globs.flatMap((glob) => (glob.startsWith("!") ? [] : `${root}/${DEEP}/${asGlob(basename(glob))}`));
      return [...on("read", [root]), ...paths.map((path): Act => ({ kind: "search", path, query, argv: [] }))];
    }
    default:
      return [];
  }
}

/** The Grep tool takes several globs in one text, as in `*.{ts,json} !dist`. */
function globsIn(text: string): string[] {
  return plain(text.slice(0, 1000))
    .replace(/(\S*)\{([^{}]*)\}(\S*)/, (_, before, choices: string, after) =>
      choices.replace(/[^,]+/g, (choice) => before + choice + after),
    )
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** Up to this size and this many expansions and brackets, no command keeps the parser busy for long. */
const SMALL = { length: 2000, openers: 16 };

async function readCommand(command: string, scene: GuardContext, deadline: number): Promise<Act[]> {
  const { actsOfCommand } = await import("./shell/evaluate.ts");
  const read = () => actsOfCommand(command, scene, deadline);
  try {
    if (command.length <= SMALL.length && command.split(/[$({]/).length <= SMALL.openers) return read();
    // The parser cannot be told to give up, but the engine can.
    const { runInNewContext } = await import("node:vm");
    return runInNewContext("read()", { read }, { timeout: Math.max(1, Math.ceil(deadline - performance.now())) });
  } catch (error) {
    if (error instanceof RangeError) throw new Unreadable("it is too large, or nested too deeply");
    if (performance.now() >= deadline) throw new Unreadable("it takes too long to read");
    throw error;
  }
}
