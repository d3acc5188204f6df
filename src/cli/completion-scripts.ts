// Generated from the table of commands, so a script always matches the binary that printed it.
import { shellQuote } from "../system/text.ts";
import type { Command } from "./command.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;
export type Commands = Map<string, () => Promise<Command>>;

/** `values` is undefined for a switch, and empty where any text will do. */
type Flag = { name: string; about: string; values: string[] | "file" | undefined };
type Entry = { name: string; about: string; words: string[]; flags: Flag[] };

/** A hint such as `bash|zsh|fish` lists the words themselves; one such as `EPIC|TASK` does not. */
const wordsIn = (hint = "") => (/^[a-z-]+(\|[a-z-]+)+$/.test(hint) ? hint.split("|") : []);

function entryOf(name: string, { summary, args }: Command): Entry {
  const flags = Object.entries(args).flatMap(([name, arg]): Flag[] => {
    const flag = { name, about: arg.description ?? "" };
    if (arg.type === "positional") return [];
    if (arg.type === "boolean") return [{ ...flag, values: undefined }];
    if (arg.type === "enum") return [{ ...flag, values: arg.options ?? [] }];
    return [{ ...flag, values: arg.valueHint === "FILE" ? "file" : wordsIn(arg.valueHint) }];
  });
  const words = wordsIn(Object.values(args).find(({ type }) => type === "positional")?.valueHint);
  return { name, about: summary, words, flags: [...flags, { name: "help", about: "Show help", values: undefined }] };
}

export async function completionScript(shell: (typeof SHELLS)[number], commands: Commands): Promise<string> {
  const entries = await Promise.all([...commands].map(async ([name, load]) => entryOf(name, await load())));
  return { bash, zsh, fish }[shell](entries).join("\n");
}

function bash(entries: Entry[]): string[] {
  const offer = (pattern: string, words: string[]) => `    ${pattern}) words=${shellQuote(words.join(" "))} ;;`;
  const cases = entries.flatMap(({ name, words, flags }) => [
    ...flags.flatMap(({ name: flag, values }) => {
      const pattern = `*:${name}:--${flag}`;
      if (values === "file") return `    ${pattern}) compopt -o default 2>/dev/null ;;`;
      return values ? offer(pattern, values) : [];
    }),
    offer(`*:${name}:*`, [...words, ...flags.map((flag) => `--${flag.name}`)]),
  ]);
  return [
    "_hekate() {",
    "  local words=",
    '  case "$COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}" in',
    offer("1:*", [...entries.map(({ name }) => name), "--help", "--version"]),
    ...cases,
    "  esac",
    '  COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))',
    "}",
    "complete -F _hekate hekate",
  ];
}

function zsh(entries: Entry[]): string[] {
  const spec = ({ name, about, values }: Flag) => {
    const action = values === "file" ? "_files" : values?.length ? `(${values.join(" ")})` : " ";
    return `--${name}[${about.replace(/[\\[\]]/g, "\\$&")}]${values ? `:${name}:${action}` : ""}`;
  };
  const cases = entries.map(({ name, words, flags }) => {
    const specs = [...flags.map(spec), ...(words.length > 0 ? [`1:what:(${words.join(" ")})`] : []), "*: :()"];
    return `    ${name}) _arguments ${specs.map(shellQuote).join(" ")} ;;`;
  });
  return [
    "#compdef hekate",
    "_hekate() {",
    `  local -a names=(${entries.map(({ name, about }) => shellQuote(`${name}:${about}`)).join(" ")})`,
    "  if (( CURRENT == 2 )); then _describe command names; return; fi",
    "  shift words; (( CURRENT-- ))",
    "  case $words[1] in",
    ...cases,
    "  esac",
    "}",
    "# Loaded from fpath, this file is the completion itself; evaluated, it has to register it.",
    'if [[ $funcstack[1] == _hekate ]]; then _hekate "$@"; else',
    "  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }",
    "  compdef _hekate hekate",
    "fi",
  ];
}

function fish(entries: Entry[]): string[] {
  const quote = (text: string) => `'${text.replace(/[\\']/g, "\\$&")}'`;
  const lines = entries.flatMap(({ name, about, words, flags }) => {
    const within = `complete -c hekate -n '__hekate_command ${name}'`;
    return [
      `complete -c hekate -n __fish_use_subcommand -a ${name} -d ${quote(about)}`,
      ...(words.length > 0 ? [`${within} -a ${quote(words.join(" "))}`] : []),
      ...flags.map(({ name, about, values }) => {
        const takes = values === "file" ? " -rF" : values ? ` -xa ${quote(values.join(" "))}` : "";
        return `${within} -l ${name}${takes} -d ${quote(about)}`;
      }),
    ];
  });
  return [
    "function __hekate_command",
    "  set -l words (commandline -opc)",
    '  test "$words[2]" = $argv[1]',
    "end",
    "complete -c hekate -f",
    ...lines,
  ];
}
