import { extname } from "node:path";
import { findNodeAtLocation, type Node } from "jsonc-parser/lib/esm/main.js";
import { Composer, CST, isAlias, isMap, isNode, isScalar, Lexer, Parser, stringify, visit } from "yaml";
import { jsonTree } from "../config/json.ts";
import { givenTwice, lineAt, MAX_DEPTH, pasteHint, readText, tooDeep } from "../config/read-text.ts";
import type { KeyPath, Source } from "../config/validate.ts";
import { badInput, messageOf } from "../system/errors.ts";
import { type Plan, readPlan } from "../tasks/plan.ts";

const isYaml = (path: string) => /^\.ya?ml$/i.test(extname(path));

export function readPlanFile(path: string): Plan {
  const text = readText(path);
  if (text.trim() === "") throw badInput(`${path} is empty`, "hekate schema plan shows what a plan holds");
  const { value, offsetOf } = isYaml(path) ? fromYaml(text, path) : fromJson(text, path);
  const lineOf: Source["lineOf"] = (keys) => {
    const offset = offsetOf(keys) ?? offsetOf(keys.slice(0, -1));
    return offset === undefined ? undefined : lineAt(text, offset);
  };
  return readPlan(value, { name: path, lineOf });
}

/** A plan as the text of a file of this name. */
export function planText(plan: Plan, path = "plan.json"): string {
  return isYaml(path) ? stringify(plan) : `${JSON.stringify(plan, null, 2)}\n`;
}

type Parsed = { value: unknown; offsetOf(keys: KeyPath): number | undefined };

function fromJson(text: string, path: string): Parsed {
  const root = jsonTree(text, path, "correct it; a YAML plan's name ends in .yaml", { allowTrailingComma: true });
  const asTyped = ({ type, value, children = [], offset, length }: Node): unknown => {
    if (type === "array") return children.map(asTyped);
    if (type === "object") return Object.fromEntries(children.map(({ children = [] }) => children.map(asTyped)));
    return type === "number" ? numberAsTyped(value, text.slice(offset, offset + length)) : value;
  };
  return { value: asTyped(root), offsetOf: (keys) => findNodeAtLocation(root, keys)?.offset };
}

/** The id 1.10 is not the id 1.1, so such a number stays text. The schema converts it where it wants a number. */
const numberAsTyped = (value: unknown, typed: string) => (String(value) === typed ? value : typed);

function fromYaml(text: string, path: string): Parsed {
  const refuse = (offset: number, cause: string, hint: string) =>
    badInput(`${path}:${lineAt(text, offset)}: ${cause}`, hint);
  // The library's own search for repeated keys is quadratic.
  const composer = new Composer({ uniqueKeys: false, stringKeys: true, merge: true, logLevel: "error" });
  const [document, ...others] = composer.compose(tokensOf(text, path));
  if (!document) throw refuse(0, "it holds only comments", "hekate schema plan shows what a plan holds");
  const second = others.find(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second) throw refuse(second.range[0], "a second document starts here", "keep one plan in a file");
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED")];
  if (error) {
    const [offset] = error.pos;
    const usualHint = "correct that line; text that holds : or starts with a sign needs quotes";
    throw refuse(offset, error.message, pasteHint(text, lineAt(text, offset)) ?? usualHint);
  }

  const anchors = new Set<string | undefined>();
  visit(document, (_key, node) => {
    if (isAlias(node) && !anchors.has(node.source)) {
      throw refuse(node.range?.[0] ?? 0, `*${node.source} refers to no anchor`, "text that starts with * needs quotes");
    }
    if (isNode(node)) anchors.add(node.anchor);
    if (isScalar(node) && typeof node.value === "number") node.value = numberAsTyped(node.value, node.source ?? "");
    const seen = new Set<unknown>();
    for (const key of isMap(node) ? node.items.map(({ key }) => key).filter(isScalar) : []) {
      if (seen.has(key.value)) throw givenTwice(path, lineAt(text, key.range?.[0] ?? 0), String(key.value));
      seen.add(key.value);
    }
  });
  const offsetOf: Parsed["offsetOf"] = (keys) => {
    const node = document.getIn(keys, true);
    return isNode(node) ? node.range?.[0] : undefined;
  };
  try {
    return { value: document.toJS({ maxAliasCount: 10_000 }), offsetOf };
  } catch (cause) {
    throw badInput(`${path}: its aliases cannot be expanded (${messageOf(cause)})`, "write the values out");
  }
}

/** Stops at nesting that is too deep. The library has no limit, and would hold the whole tree before its stack ran out. */
function* tokensOf(text: string, path: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    const isTooDeep = parser.stack.length > MAX_DEPTH && parser.stack.filter(CST.isCollection).length > MAX_DEPTH;
    if (isTooDeep) throw tooDeep(path, lineAt(text, parser.offset));
  }
  yield* parser.end();
}
