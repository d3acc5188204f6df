// An entry read as text: YAML's forms where the author used them, and else the characters as they stand.
import { dedent, type Entry } from "./entries.ts";

const BLOCK = /^([|>])[+\-\d]{0,2}(?:\s+#.*)?$/;
const WELL_QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')(?:\s+#.*)?$/s;
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|.)/gs;
const CONTROLS: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

export function textOf({ first, rest, shape }: Entry): string {
  const style = BLOCK.exec(first)?.[1];
  if (style) return (style === "|" ? dedent(rest).join("\n") : fold(dedent(rest))).trim();

  const lines = /^#(\s|$)/.test(first) || first === "" ? dedent(rest) : undefined;
  if (lines?.find(Boolean)?.startsWith("- ")) return lines.join("\n").trim();
  const all = lines ? rest : [first, ...rest];
  if (isLaidOut(first, dedent(rest))) return [first, ...dedent(rest)].join("\n").trim();
  const atMargin = rest.some((line) => /^\S/.test(line));
  const join = (some: string[]) => (atMargin ? some.join("\n") : fold(some.map((line) => line.trim()))).trim();

  const quoted = unquote(join(all));
  if (quoted !== undefined) return quoted.trim();
  const uncommented = all.filter((line) => atMargin || !/^\s+# /.test(line));
  const plain = join(uncommented.map((line) => withoutComment(line, shape === "prose")));
  if (/^(~|null)$/i.test(plain)) return "";
  return shape === "prose" ? withLineBreaks(plain) : plain;
}

/** Whether unquoted text goes on with a list or an `<example>`, whose line breaks were meant. */
function isLaidOut(first: string, rest: string[]): boolean {
  if (/^["'#]/.test(first)) return false;
  return (
    rest.some((line) => /^<[\w-]+>$/.test(line)) || (first.endsWith(":") && /^[-*] /.test(rest.find(Boolean) ?? ""))
  );
}

/** Neighbouring lines become one, a blank line is a break, and an indented line keeps its own. */
function fold(lines: string[]): string {
  return lines
    .map((line, at) => {
      const next = lines[at + 1];
      if (/^\S/.test(line) && next && /^\S/.test(next)) return line.endsWith("\\") ? `${line}\n` : `${line} `;
      return /^\S/.test(line) && next === "" && /^\S/.test(lines.slice(at + 1).find(Boolean) ?? "")
        ? line
        : `${line}\n`;
    })
    .join("");
}

/** What is inside the quotes, if they enclose the whole text. */
export function unquote(text: string): string | undefined {
  const [whole, double, single] = WELL_QUOTED.exec(text) ?? [];
  if (whole) return single?.replaceAll("''", "'") ?? unescaped(double ?? "");

  const [quote] = text;
  if ((quote !== '"' && quote !== "'") || text.length < 2 || !text.endsWith(quote)) return undefined;
  const inner = text.slice(1, -1);
  // `"Ship it" or "go"` only starts and ends with quoted phrases, while `"Say "go" to start"` is enclosed.
  const [before = "", after = "", ...others] = inner.split(quote);
  if (others.length % 2 === 1 && /[^\s(\\]$/.test(before) && /^[\s,.:;/]/.test(after)) return undefined;
  return quote === '"' ? unescaped(inner) : inner;
}

/** If any backslash is not a valid escape, as in a Windows path or a pattern, all are taken literally. */
function unescaped(text: string): string {
  const joined = text.replace(/(?<!\\)\\\n/g, "");
  const meaning = (code: string) => {
    if (code.length > 1) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
    return /["'\\/ ]/.test(code) ? code : CONTROLS[code];
  };
  if ([...joined.matchAll(ESCAPE)].some(([, code = ""]) => meaning(code) === undefined)) {
    return joined.replaceAll('\\"', '"');
  }
  return joined.replace(ESCAPE, (_, code: string) => meaning(code) ?? "");
}

/** `#482`, `#backend` and `the # of lines` are text. In prose, a comment follows two spaces or the end of a sentence. */
export function withoutComment(line: string, isProse: boolean): string {
  const isOneWord = /^\S+\s+#/.test(line);
  const start = line.search(isProse ? /(?<=\S\s|[.!?\]])\s#(\s|$)/ : isOneWord ? /\s#/ : /\s#(\s|$)/);
  return start < 0 ? line : line.slice(0, start).trimEnd();
}

/** Generated headers write breaks as `\n` with no quotes. `C:\new` and `splits on \n` are left alone. */
function withLineBreaks(text: string): string {
  const hasBreaks = /\\n\\n|\\n(?:<|[-*] |\d\. |user:|assistant:)|[>.!?,;)]\\n|\S\\n[A-Z][a-z]|\w\w:\\n/.test(text);
  if (!hasBreaks) return text;
  const withBreaks = text.replace(/\\\\?n/g, "\n");
  return withBreaks.replaceAll('\\"', '"').trim();
}
