// Word expansion: braces, tildes, variables, substitutions and field splitting. Globs stay as placeholders.

import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { Unreadable } from "../effects.ts";
import { asGlob, globSource, isUnknown, PIPE_FILE, SOME, STAR, UNKNOWN } from "../symbols.ts";
import { parseScript } from "./parse.ts";
import type { Shell } from "./shell.ts";
import { type State, valueIn, valuesOf } from "./state.ts";

/** `substitute` runs a script in a subshell and returns what it prints. */
type Expander = { state: State; substitute(script: ParsedScript | undefined): string };

export function expanderFor(shell: Shell, state: State, stdin = UNKNOWN): Expander {
  return { state, substitute: (script) => (script ? shell.subshell(script, state, stdin) : UNKNOWN) };
}

// Placeholders that exist only during the expansion of one word.
const SPLIT = "\ue008";
const QUOTED = "\ue009";
const TILDE = "\ue00a";
const OPEN = "\ue00b";
const COMMA = "\ue00c";
const CLOSE = "\ue00d";
const BRACES: Record<string, string> = { "{": OPEN, ",": COMMA, "}": CLOSE };
const UNMARKED: Record<string, string> = { [SPLIT]: " ", [TILDE]: "~", [OPEN]: "{", [COMMA]: ",", [CLOSE]: "}" };

const MAX_FIELDS = 10_000;
const MAX_LENGTH = 8 * 1024 * 1024;

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, expander: Expander): string[] {
  if (/^[\w./:=@%+-]+$/.test(word.text)) return [word.text];
  return expandBraces(marked(word, expander, true))
    .flatMap((text) => text.split(SPLIT))
    .filter(Boolean)
    .map((field) => finish(field, expander.state));
}

/** A word where it is not split, as in an assignment. */
export function textOf(word: Word, expander: Expander): string {
  return finish(marked(word, expander, false), expander.state);
}

export function quotedText(parts: readonly WordPart[], expander: Expander): string {
  return finish(QUOTED + join(parts, expander, "quoted"), expander.state);
}

/** Runs the substitutions in a piece of syntax whose own value does not matter. */
export function runSubstitutions(node: SyntaxNode, expander: Expander): void {
  if (node.type === "Script") expander.substitute(node);
  else forEachChild(node, (child) => runSubstitutions(child, expander));
}

type Quoting = "split" | "whole" | "quoted";

function marked(word: Word, expander: Expander, split: boolean): string {
  return word.parts ? join(word.parts, expander, split ? "split" : "whole") : unquoted(word.text);
}

function join(parts: readonly WordPart[], expander: Expander, quoting: Quoting): string {
  const text = parts.map((part) => expandPart(part, expander, quoting)).join("");
  if (text.length > MAX_LENGTH) throw new Unreadable("a word in it grows too long");
  return text;
}

function unquoted(text: string, inBraces = false): string {
  return text.replace(/\\(.)|[~{,}]/gs, (char, escaped?: string) => {
    if (escaped !== undefined) return escaped === "\n" ? "" : escaped;
    return char === "~" ? TILDE : (inBraces && BRACES[char]) || char;
  });
}

function expandPart(part: WordPart, expander: Expander, quoting: Quoting): string {
  const expanded = (values: string[], separator = SPLIT) =>
    quoting === "split" ? asGlob(values.join(" ")).replace(/[ \t\n]+/g, SPLIT) : values.join(separator);
  switch (part.type) {
    case "Literal":
      return quoting === "quoted" ? part.value : unquoted(part.text);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return QUOTED + part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return QUOTED + join(part.parts, expander, "quoted");
    case "Glob":
      runSubstitutions(part, expander);
      return quoting === "split" ? asGlob(part.value) : part.value;
    case "ExtendedGlob":
      runSubstitutions(part, expander);
      // In zsh, `*(N)` and `*(.)` are a star with qualifiers.
      return part.operator === "!" || (part.operator === "*" && !part.pattern.includes("|"))
        ? STAR
        : `${OPEN}${asGlob(part.pattern).replaceAll("|", COMMA)}${COMMA}${SOME}${CLOSE}`;
    case "BraceExpansion": {
      if (quoting !== "split") return part.parts ? `{${join(part.parts, expander, quoting)}}` : part.text;
      if (/^\{-?\w+\.\.-?\w+(\.\.\d+)?\}$/.test(part.text)) return SOME;
      const inner = (piece: WordPart) =>
        piece.type === "Literal" ? asGlob(unquoted(piece.text, true)) : expandPart(piece, expander, quoting);
      return part.parts ? OPEN + part.parts.map(inner).join("") + CLOSE : asGlob(unquoted(part.text, true));
    }
    case "SimpleExpansion": {
      const values = valuesOf(expander.state, part.text.slice(1));
      return part.text === "$*" ? expanded(values, " ") : expanded(part.text === "$@" ? values : values.slice(0, 1));
    }
    case "ParameterExpansion":
      return expanded(parameter(part, expander));
    case "CommandExpansion":
      return expanded([expander.substitute(scriptIn(part)).trimEnd()]);
    case "ProcessSubstitution":
      return PIPE_FILE + expander.substitute(scriptIn(part));
    case "ArithmeticExpansion":
      runSubstitutions(part, expander);
      return SOME;
  }
}

const scriptIn = ({ script, text }: { script?: ParsedScript | undefined; text: string }) =>
  script?.errors?.length ? parseScript(text.slice(text.startsWith("`") ? 1 : 2, -1)) : script;

function parameter(
  { parameter: name, prefix, index, operation }: ParameterExpansionPart,
  expander: Expander,
): string[] {
  const all = valuesOf(expander.state, name);
  const at = index ? textOf(index, expander) : name === "@" || name === "*" ? "@" : "0";
  const values = /^\d+$/.test(at) ? [all[Number(at)] ?? UNKNOWN] : all;
  if (prefix) return [prefix === "#" ? SOME : UNKNOWN];
  if (!operation) return values;
  const glob = (word: Word) => globSource(asGlob(textOf(word, expander)), ".");
  const edit = (change: (value: string) => string) => values.map((value) => (isUnknown(value) ? value : change(value)));

  switch (operation.type) {
    case "Default": {
      const value = values.join("");
      const other = textOf(operation.operand, expander);
      if (operation.operator.endsWith("?")) return value === "" ? [UNKNOWN] : values;
      if (operation.operator.endsWith("+")) return [isUnknown(value) ? UNKNOWN : value && other];
      // The value stays unknown, but keeps the default's file name, which may name a secret.
      if (isUnknown(value)) return [`${value}/${other}`];
      return value === "" && operation.operator.startsWith(":") ? [other] : values;
    }
    case "Remove": {
      const source = glob(operation.operand);
      const regexes = {
        "#": `^${source.replaceAll(".*", ".*?")}()`,
        "##": `^${source}()`,
        "%": `^(.*)${source}$`,
        "%%": `^(.*?)${source}$`,
      };
      return edit((value) => value.replace(new RegExp(regexes[operation.operator], "s"), "$1"));
    }
    case "Replace": {
      const source = glob(operation.pattern);
      const replacement = textOf(operation.replacement, expander);
      const shape = { "/": source, "//": source, "/#": `^${source}`, "/%": `${source}$` }[operation.operator];
      return edit((value) =>
        value.replace(new RegExp(shape, operation.operator === "//" ? "gs" : "s"), () => replacement),
      );
    }
    default:
      runSubstitutions(operation, expander);
      return [UNKNOWN];
  }
}

function expandBraces(text: string): string[] {
  const done: string[] = [];
  const pending: string[] = [text];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const close = next.indexOf(CLOSE);
    const open = close < 0 ? -1 : next.lastIndexOf(OPEN, close);
    if (open < 0) done.push(next);
    else {
      const choices = next.slice(open + 1, close).split(COMMA);
      const spelt = choices.length > 1 ? choices.toReversed() : [`{${choices[0]}}`];
      for (const choice of spelt) pending.push(next.slice(0, open) + choice + next.slice(close + 1));
    }
    if (done.length > MAX_FIELDS || (done.length + pending.length) * next.length > 8 * MAX_LENGTH) {
      throw new Unreadable("its braces expand to too many words");
    }
  }
  return done;
}

function finish(field: string, state: State): string {
  return field
    .replace(/^(\w+=)?\ue00a([\w.+-]*)(?=\/|$)/, (_, name = "", user: string) => name + homeOf(user, state))
    .replace(/[\ue008-\ue00d]/g, (mark) => UNMARKED[mark] ?? "");
}

function homeOf(user: string, state: State): string {
  if (user === "+" || user === "-") return valueIn(state, user === "+" ? "PWD" : "OLDPWD");
  const home = valueIn(state, "HOME");
  return user === "" || user === valueIn(state, "USER") ? home : `/home/${user}`;
}
