import type { LogEntry } from "../../reporting/log-reader.ts";
import { count } from "../../system/text.ts";
import type { Style } from "../output.ts";
import { cut, fit, type Page, widthOf, wrap } from "./page.ts";

/** How many lines to keep from the start and from the end. A command's errors are usually at the end. */
const KEPT = { prompt: [12, 0], result: [3, 5], setup: [1, 5] } as const;

function shortened(text: string, [head, tail]: readonly [number, number]): string {
  const lines = text.split("\n");
  const left = lines.length - head - tail;
  if (left <= 1) return text;
  return [...lines.slice(0, head), `… ${count(left, "more line")}`, ...lines.slice(head + left)].join("\n");
}

/** Returns a function that renders the entries in order, numbering the attempts. With `full` nothing is shortened. */
export function conversation(page: Page, full: boolean): (entry: LogEntry) => string[] {
  const { ink, width } = page;
  let attempts = 0;
  const brief = (kind: keyof typeof KEPT, text: string) => (full ? text : shortened(text, KEPT[kind]));
  // Output is cut and not wrapped, which would spoil its columns.
  const quoted = (text: string, edge: Style, style?: Style) =>
    text.split("\n").map((line) => {
      const kept = line.replaceAll("\t", "  ");
      const shown = full ? kept : cut(kept, width - 4);
      return `  ${ink(edge, "│")} ${style ? ink(style, shown) : shown}`.trimEnd();
    });

  return (entry) => {
    const { kind, text } = entry;
    switch (kind) {
      case "attempt": {
        const time = new Date(entry.at).toTimeString().slice(0, 8);
        const title = `── ${fit(`Attempt ${++attempts} · ${text} · ${time}`, width - 4)} `;
        const rule = "─".repeat(Math.max(0, Math.min(width, 100) - widthOf(title)));
        return [...(attempts > 1 ? [""] : []), ink(["bold", "magenta"], title + rule)];
      }
      case "prompt": {
        const wrapped = wrap({ ...page, width: width - 4 }, "", text).join("\n");
        return ["", ink(["bold", "blue"], "Hekate"), ...quoted(brief(kind, wrapped), "blue")];
      }
      case "say":
        return ["", ...wrap(page, `${ink("bold", "Agent")}  `, text)];
      case "tool": {
        const call = `${ink("cyan", "●")} ${ink("bold", entry.tool)} ${text}`;
        return ["", cut(call, width), ...(full ? quoted(entry.input, "cyan") : [])];
      }
      case "result":
        return quoted(brief(kind, text || "(no output)"), entry.failed ? "red" : "dim", entry.failed ? "red" : "dim");
      case "setup":
        return ["", ink("bold", "Set-up"), ...quoted(brief(kind, text), "yellow")];
      case "check": {
        const whole = entry.output ? ["", ink("bold", "Its whole output"), ...quoted(entry.output, "dim")] : [];
        return ["", ink("bold", "Check"), ...quoted(text, "yellow"), ...whole];
      }
      case "review":
        return ["", ...wrap(page, `${ink(["bold", "yellow"], "Review")}  `, text)];
      case "error":
        return ["", ...wrap(page, `${ink(["bold", "red"], "Error")}  `, text)];
      case "outcome":
        return ["", ...wrap(page, `${ink("bold", "→")} `, text)];
      case "note":
        return wrap(page, "  ", text).map((line) => ink("dim", line));
    }
  };
}
