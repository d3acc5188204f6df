import { basename, resolve } from "node:path";
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { withHome } from "../config/paths.ts";
import { type Mention, mentionsInArgument } from "./mentions.ts";
import { MARKDOWN } from "./scan.ts";

/** Programs that show a file. To list, search, move or edit an entity is not to load it. */
const READERS = ["cat", "head", "tail", "less", "more", "bat", "batcat", "nl", "glow", "sed", "awk"];
const FLAGS_WITH_VALUES = ["--mode", "--agent", "--layer", "--domain"];

/** Each simple command's words, however deeply it is nested. A file given as input counts as a word. */
function commandsIn(node: SyntaxNode, commands: string[][] = []): string[][] {
  if (node.type === "Command" && node.name) {
    const args = node.args.flatMap((arg) => (arg.type === "Word" ? arg.value : []));
    const inputs = node.redirects.flatMap((one) => (one.operator === "<" && one.target ? one.target.value : []));
    commands.push([node.name.value, ...args, ...inputs]);
  }
  forEachChild(node, (child) => void commandsIn(child, commands));
  return commands;
}

/** The Markdown files that a shell command shows, and the shortcuts that it asks Hekate for. */
export function loadsInShell(script: string, startDir: string): { files: string[]; mentions: Mention[] } {
  const files: string[] = [];
  const mentions: Mention[] = [];
  let cwd = startDir;
  for (const [program = "", ...args] of commandsIn(parse(script))) {
    const name = basename(program);
    const edits = name === "sed" && args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg));
    if (name === "cd" && args[0]) cwd = resolve(cwd, withHome(args[0]));
    else if (READERS.includes(name) && !edits) {
      files.push(...args.filter((arg) => MARKDOWN.test(arg)).map((arg) => resolve(cwd, withHome(arg))));
    } else if (name === "hekate" && args[0] === "shortcuts") {
      const asked = args.find(
        (arg, at) => at > 0 && !arg.startsWith("-") && !FLAGS_WITH_VALUES.includes(args[at - 1] ?? ""),
      );
      mentions.push(...mentionsInArgument(asked ?? ""));
    }
  }
  return { files, mentions };
}
