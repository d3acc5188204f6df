// Whether a search would print a line of a text. It is loaded only when a secret file lies in the search's way.
import type { Query } from "./effects.ts";
import { spell } from "./symbols.ts";

/** A pattern may backtrack for ever. Past this, it is taken to match. */
const PATIENCE_MS = 200;

const CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  space: "\\s",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};

export function printsALine(query: Query, text: string): boolean {
  const shapes = query.patterns.flatMap((list) => spell(list).split("\n")).map((pattern) => shapeOf(pattern, query));
  const giveUpAt = performance.now() + PATIENCE_MS;
  const fits = (line: string) => shapes.some((shape) => performance.now() <= giveUpAt && shape.test(line));
  return text
    .split("\n")
    .some((line) => line !== "" && (fits(line) !== query.inverted || performance.now() > giveUpAt));
}

function shapeOf(pattern: string, { syntax, anyCase, wholeWords }: Query): RegExp {
  const flags = anyCase || pattern.startsWith("(?i)") ? "i" : "";
  const compile = (source: string) => new RegExp(wholeWords ? `(?<!\\w)(?:${source})(?!\\w)` : source, flags);
  if (syntax === "fixed") return compile(RegExp.escape(pattern));
  try {
    const extended = syntax === "basic" ? asExtended(pattern) : syntax === "perl" ? lessPerl(pattern) : pattern;
    return compile(inJavaScript(extended));
  } catch {
    // Perl has operators that JavaScript lacks, which may match anything. To grep, a `*` or a brace that can be no
    // operator is text.
    return compile(syntax === "perl" ? "" : RegExp.escape(pattern));
  }
}

/** In grep's basic syntax it is the backslash that makes these characters operators. */
function asExtended(pattern: string): string {
  return pattern.replace(/\\?[(){}|+?]|\\./g, (piece) => {
    if (piece.length === 1) return `\\${piece}`;
    return "(){}|+?".includes(piece.charAt(1)) ? piece.charAt(1) : piece;
  });
}

/** JavaScript would take each of these escapes for a plain letter. */
const PERL_ESCAPES: Record<string, string> = { K: "", A: "^", z: "$", Z: "$", h: "[ \\t]", N: "." };

function lessPerl(pattern: string): string {
  return pattern.replace(/\\Q(.*?)(?:\\E|$)|\\[pP](?:\{.*?\}|\w)|\\(.)/g, (piece, quoted?: string, letter?: string) => {
    if (quoted !== undefined) return RegExp.escape(quoted);
    return letter === undefined ? "." : (PERL_ESCAPES[letter] ?? piece);
  });
}

function inJavaScript(pattern: string): string {
  return pattern
    .replace(/^\(\?i\)/, "")
    .replace(/\\[<>]/g, "\\b")
    .replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? " -~");
}
