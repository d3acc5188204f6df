// stdout is the answer and stderr the narration. All text loses its control characters here.

import { styleText } from "node:util";
import { createConsola } from "consola/core";
import { environment } from "../system/environment.ts";
import { printable } from "../system/text.ts";

export type Style = Parameters<typeof styleText>[0];

function wantsColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && !environment().variables.NO_COLOR && environment().variables.TERM !== "dumb";
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return wantsColour(stream) ? styleText(style, text, { validateStream: false }) : text;
}

const LABELS: Record<string, [Style, string]> = { error: ["red", "error: "], warn: ["yellow", "warning: "] };

/** Progress, warnings and errors. consola's own reporters would use stdout for some, and pass on control characters. */
export const narrate = createConsola({
  throttle: 0,
  reporters: [
    {
      log({ type, args }) {
        const label = LABELS[type];
        process.stderr.write(`${label ? paint(...label, process.stderr) : ""}${printable(args.join(" "))}\n`);
      },
    },
  ],
});

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** For a view that has made each piece of text printable before it painted it. */
export function printStyled(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Resolves when the reader has taken the text, so that a long answer does not pile up in memory. */
export function writeOut(text: string): Promise<void> {
  return new Promise((done) => (text ? process.stdout.write(text, () => done()) : done()));
}

/** JSON escapes the C0 controls itself; a terminal also obeys the C1 ones. */
const escapeC1 = (json: string) => json.replace(/[\u007f-\u009f]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`);

export function printJson(document: unknown): void {
  process.stdout.write(`${escapeC1(JSON.stringify(document, null, 2))}\n`);
}

/** Prints JSON texts as they come: each on its own line, or all as one list. */
export function jsonStream(shape: "lines" | "list") {
  let written = 0;
  const framed = (json: string) => (shape === "lines" ? `${json}\n` : `${written++ === 0 ? "[" : ","}\n${json}`);
  return {
    write: (texts: string[]) => writeOut(escapeC1(texts.map(framed).join(""))),
    end: () => writeOut(shape === "lines" ? "" : written === 0 ? "[]\n" : "\n]\n"),
  };
}

/** Prints the document under `--json`, and else the text. */
export function report(json: boolean | undefined, document: unknown, text: string): void {
  if (json) printJson(document);
  else print(text);
}

/** Rows as aligned columns. The last column is not padded, so it may be long. */
export function columns(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, i) =>
    rows.reduce((most, row) => Math.max(most, Bun.stringWidth(row[i] ?? "")), 0),
  );
  const pad = (cell: string, i: number) => cell + " ".repeat(Math.max(0, (widths[i] ?? 0) - Bun.stringWidth(cell)));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
