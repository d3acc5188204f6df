import type { SyntaxNode } from "unbash";
import type { CallEffect } from "../effects.ts";
import type { Flow, State } from "./state.ts";

/** The data shared by the whole evaluation of one command. */
export type Shell = {
  effects: CallEffect[];
  /** Function bodies by name. A function is removed while it runs, so that recursion ends. */
  functions: Map<string, SyntaxNode>;
  /** The content of files that the command itself writes, such as a script that it then runs. */
  files: Map<string, string>;
  createdFolders: Set<string>;
  /** Names that `local` declared, innermost last. */
  locals: string[];

  /** States after `break`, `continue`, `return` or `exit`, kept until that loop, function or shell ends. */
  jumped: Record<"loop" | "function" | "shell", State[]>;

  evaluate(node: SyntaxNode, state: State, stdin: string): Flow;
  /** Evaluates in a subshell, traps included, and returns what it prints. */
  subshell(node: SyntaxNode, state: State, stdin: string): string;
};
