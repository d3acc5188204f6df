// Fitting text to a terminal. Widths are in columns, so a wide character counts twice.
import { environment } from "../../system/environment.ts";
import { oneLine, printable } from "../../system/text.ts";
import { paint, type Style } from "../output.ts";

/** Where a view is shown. The width is infinite for a pipe, where nothing is cut. */
export type Page = { width: number; now: number; ink(style: Style, text: string): string };

export function pageFor(stream: NodeJS.WriteStream): Page {
  const width = (stream.isTTY && stream.columns) || Number(environment().variables.COLUMNS) || Infinity;
  return { width: Math.max(20, width), now: Date.now(), ink: (style, text) => text && paint(style, text, stream) };
}

export const widthOf = (text: string) => Bun.stringWidth(text);

export function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  for (let room = width - 1; room > 0; room--) {
    // A wide character that straddles the edge may be kept whole.
    const kept = Bun.sliceAnsi(text, 0, room);
    if (widthOf(kept) < width) return `${kept}…`;
  }
  return width > 0 ? "…" : "";
}

/** Untrusted text on one line of at most this width. */
export const fit = (text: string, width: number) => cut(oneLine(text, 2000), width);

const UNBROKEN = "\u00a0";

/** Untrusted text, wrapped. The first starts with `lead`, and the rest are indented as far. */
export function wrap({ width }: Page, lead: string, text: string): string[] {
  // A command in backticks is kept on one line where it fits, so that it can be copied.
  const plain = printable(text)
    .replaceAll("\t", "  ")
    .replace(/`[^`\n]+`/g, (span) =>
      widthOf(span) < width - widthOf(lead) - 2 ? span.replaceAll(" ", UNBROKEN) : span,
    );
  const wrapped = width === Infinity ? plain : Bun.wrapAnsi(plain, width - widthOf(lead), { hard: true });
  const indent = " ".repeat(widthOf(lead));
  return wrapped
    .replaceAll(UNBROKEN, " ")
    .split("\n")
    .map((line, index) => `${index === 0 ? lead : indent}${line}`.trimEnd());
}

/** A command that can still be pasted into a shell when it takes several lines. */
export function commandLines({ width, ink }: Page, indent: string, command: string): string[] {
  const room = width - indent.length;
  if (widthOf(command) <= room) return [indent + ink("cyan", command)];
  // An indent would end up inside the word that is split.
  const pieces = command.match(new RegExp(`.{1,${room - 1}}`, "g")) ?? [];
  return pieces.map(
    (piece, index) => (index === 0 ? indent : "") + ink("cyan", index < pieces.length - 1 ? `${piece}\\` : piece),
  );
}

type Column = { cells: string[]; right?: boolean };

export const widest = (cells: string[]) => cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0);

/** Columns side by side, without those that are empty. A line that is too long loses its end. */
export function table({ width }: Page, indent: string, columns: Column[]): string[] {
  const sized = columns.map((column) => ({ ...column, size: widest(column.cells) })).filter(({ size }) => size > 0);
  return (columns[0]?.cells ?? []).map((_, row) => {
    const cells = sized.map(({ cells, right, size }) => {
      const cell = cells[row] ?? "";
      const gap = " ".repeat(size - widthOf(cell));
      return right ? gap + cell : cell + gap;
    });
    return cut((indent + cells.join("  ")).trimEnd(), width);
  });
}

/** Each part is a share of the whole, with its colour and character. The rest is drawn dim. */
export function bar({ ink }: Page, size: number, parts: [share: number, Style, string][]): string {
  let sum = 0;
  let drawn = 0;
  const pieces = parts.map(([share, style, character]) => {
    sum += share || 0;
    const length = Math.min(size, Math.round(sum * size)) - drawn;
    drawn += length;
    return ink(style, character.repeat(length));
  });
  return pieces.join("") + ink("dim", "░".repeat(size - drawn));
}
