// Whether a search would print a line of a text. Loaded only when a search covers a secret file.
import type { Query } from "./effects.ts";
import { display } from "./symbols.ts";

/** A pattern may backtrack for ever. After this long, it is assumed to match. */
const MATCH_TIMEOUT_MS = 200;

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
  const regexes = query.patterns
    .flatMap((list) => display(list).split("\n"))
    .map((pattern) => toRegExp(pattern, query));
  const giveUpAt = performance.now() + MATCH_TIMEOUT_MS;
  const matches = (line: string) => regexes.some((regex) => performance.now() <= giveUpAt && regex.test(line));
  return text
    .split("\n")
    .some((line) => line !== "" && (matches(line) !== query.inverted || performance.now() > giveUpAt));
}

function toRegExp(pattern: string, { syntax, anyCase, wholeWords }: Query): RegExp {
  const flags = anyCase || pattern.startsWith("(?i)") ? "i" : "";
  const compile = (source: string) => new RegExp(wholeWords ? `(?<!\\w)(?:${source})(?!\\w)` : source, flags);
  if (syntax === "fixed") return compile(RegExp.escape(pattern));
  try {
    const extended = syntax === "basic" ? asExtended(pattern) : syntax === "perl" ? fromPerl(pattern) : pattern;
    return compile(inJavaScript(extended));
  } catch {
    // The pattern is invalid in JavaScript. A Perl pattern may use other operators, so assume that it matches.
    // grep treats a misplaced `*` or brace as plain text.
    return compile(syntax === "perl" ? "" : RegExp.escape(pattern));
  }
}

/** In grep's basic syntax, these characters are operators only after a backslash. */
function asExtended(pattern: string): string {
  return pattern.replace(/\\?[(){}|+?]|\\./g, (piece) => {
    if (piece.length === 1) return `\\${piece}`;
    return "(){}|+?".includes(piece.charAt(1)) ? piece.charAt(1) : piece;
  });
}

/** JavaScript would take each of these escapes for a plain letter. */
const PERL_ESCAPES: Record<string, string> = { K: "", A: "^", z: "$", Z: "$", h: "[ \\t]", N: "." };

function fromPerl(pattern: string): string {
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
