import { type Node, type ParseOptions, parseTree, printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";
import { badInput } from "../system/errors.ts";
import { givenTwice, MAX_DEPTH, pasteHint, tooDeep } from "./read-text.ts";

/** Parses JSON with positions. Refuses a repeated key, deep nesting, or a syntax error, for which `hint` is the remedy. */
export function jsonTree(text: string, path: string, hint: string, options: ParseOptions): Node {
  const refuse = (line: number, cause: string) =>
    badInput(`${path}:${line + 1}: this is not JSON (${cause})`, pasteHint(text, line + 1) ?? hint);
  const open: Set<string>[] = [];
  const enter = (_offset: number, _length: number, line: number) => {
    if (open.push(new Set()) > MAX_DEPTH) throw tooDeep(path, line + 1);
  };
  const leave = () => void open.pop();

  // This pass stops at the first error, before deep nesting can exhaust the stack.
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        if (open.at(-1)?.has(key)) throw givenTwice(path, line + 1, key);
        open.at(-1)?.add(key);
      },
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code).replace("InvalidCommentToken", "AComment");
        throw refuse(line, cause.replace(/(?<=[a-z]|^A)[A-Z]/g, " $&").toLowerCase());
      },
    },
    options,
  );
  const root = parseTree(text, [], options);
  if (!root) throw refuse(0, "it is empty");
  return root;
}
