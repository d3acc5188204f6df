import type { ComponentChildren } from "preact";
import { type ParseOptions, parse } from "sugar-high/core";
import * as c from "sugar-high/lang/c";
import * as cpp from "sugar-high/lang/cpp";
import * as csharp from "sugar-high/lang/csharp";
import * as go from "sugar-high/lang/go";
import * as java from "sugar-high/lang/java";
import * as javascript from "sugar-high/lang/javascript";
import * as kotlin from "sugar-high/lang/kotlin";
import * as php from "sugar-high/lang/php";
import * as python from "sugar-high/lang/python";
import * as ruby from "sugar-high/lang/ruby";
import * as rust from "sugar-high/lang/rust";
import * as shell from "sugar-high/lang/shell";
import * as swift from "sugar-high/lang/swift";
import * as typescript from "sugar-high/lang/typescript";
import type { DiffLine } from "../diff.ts";

const PLAIN = { jsx: false, regex: false, templateStrings: false };
const SLASHES = { ...PLAIN, onCommentStart: go.onCommentStart, onCommentEnd: go.onCommentEnd };
const HASHES = { ...PLAIN, onCommentStart: python.onCommentStart, onCommentEnd: python.onCommentEnd };

// The library's own table holds whole modules. For those the bundler needs a second script, and the page has only one.
const LANGUAGES: [extensions: string, ParseOptions][] = [
  ["js jsx mjs cjs json", { tokenize: (code) => javascript.tokenize(code, undefined) }],
  ["ts tsx mts cts", { tokenize: (code) => typescript.tokenize(code, undefined) }],
  ["c h", { ...SLASHES, keywords: c.keywords }],
  ["cpp cc cxx hpp", { ...SLASHES, keywords: cpp.keywords }],
  ["cs", { ...SLASHES, keywords: csharp.keywords }],
  ["css scss", SLASHES],
  ["go", { ...SLASHES, keywords: go.keywords }],
  ["java", { ...SLASHES, keywords: java.keywords }],
  ["kt kts", { ...SLASHES, keywords: kotlin.keywords }],
  ["php", { ...SLASHES, keywords: php.keywords }],
  ["rs", { ...SLASHES, keywords: rust.keywords, onQuote: rust.onQuote }],
  ["swift", { ...SLASHES, keywords: swift.keywords }],
  ["py", { ...HASHES, keywords: python.keywords }],
  ["rb", { ...HASHES, keywords: ruby.keywords }],
  ["sh bash zsh", { ...HASHES, keywords: shell.keywords }],
  ["toml yml yaml", HASHES],
];

const COLOURED = ["keyword", "string", "comment", "class", "entity"];

/** Each line's text in coloured parts. The old and the new side are read apart, since each is valid code alone. */
export function highlight(path: string, lines: DiffLine[]): ComponentChildren[] {
  const extension = path.split(".").at(-1)?.toLowerCase() ?? "";
  const [, config] = LANGUAGES.find(([extensions]) => extensions.split(" ").includes(extension)) ?? [];
  if (!config) return lines.map(({ text }) => text);
  const side = (own: DiffLine["kind"]) =>
    parse(lines.map(({ kind, text }) => (kind === own || kind === "same" ? text : "")).join("\n"), config).lines;
  const [before, after] = [side("removed"), side("added")];
  return lines.map(({ kind, text }, index) => {
    const tokens = (kind === "removed" ? before : after)[index]?.tokens ?? [];
    // What is reviewed must be the line itself, whatever the highlighter makes of it.
    if (tokens.map(({ value }) => value).join("") !== text) return text;
    return tokens.map(({ type, value }, n) =>
      COLOURED.includes(type) ? (
        <span key={n} class={`code-${type}`}>
          {value}
        </span>
      ) : (
        value
      ),
    );
  });
}
