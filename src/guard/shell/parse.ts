// The parser reads Bash, and stops at what it does not know. On a Mac the shell is zsh, which runs the rest too.
import { type ParsedScript, parse } from "unbash";

/** Text that is no syntax: here-documents, comments, quotes and escapes. */
const DATA =
  /(?<!<)<<-?[ \t]*\\?["']?(?<end>\w+)["']?[\s\S]*?\n\t*\k<end>$|(?<!\S)#.*|\$'(?:[^'\\]|\\[\s\S])*'|'[^']*'|"(?:[^"\\]|\\[\s\S])*"|`[^`]*`|\\[\s\S]|\$\{[^{}]*\}/gm;

/** Brackets that belong to a word or a test, and group no commands. */
const ENCLOSED = /\[\[ .*? \]\]|\$?\(\(.*?\)\)|[$<>=@]\((?:[^()]|\([^()]*\))*\)/g;

/** zsh's words and operators, and the nearest that Bash has. */
const SPELLINGS: [RegExp, string][] = [
  // Glob qualifiers, as in `*.txt(N)`. Without them a glob matches at least as much.
  [/(?<=[^\s$<>=(|&;])\([^\s()|]+\)(?=[\s;)]|$)/g, ""],
  [/(?<=[^\s;&|(] +|[\w/.*-])(?=\([^\s()]*\|[^\s()]*\))/g, "@"],
  [/(?<=\s)=\(/g, "<("],
  [/<\d*-\d*>/g, "*"],
  [/&[|!]/g, "&"],
  [/>!/g, ">"],
  [/;\|/g, ";;"],
  [/(?<=[^\s;&])[ \t]+\}(?=[\s;)]|$)/g, "; }"],
];

const LOOP = /^(?:for|foreach|select) +(\w+)[\w ]*?(?: in\b(.*)| *\((.*)\))/;
const LOOP_START = /(?<![^\s;&|(])(?:for|foreach|select) +\w[\w ]*?(?: in\b[^;\n]*| *\([^()]*\))/g;
const KEYWORDS =
  /^(?:\s*(?:if|then|elif|else|fi|while|until|do|always|esac|case \S+( in)?|repeat \S+|function(?: \S+)?)(?!\S))+/;

/** Parses Bash or zsh. Whatever its syntax, every simple command of the script is in the tree. */
export function parseScript(source: string): ParsedScript {
  const asBash = parse(source);
  if (isTooDeep(asBash) || (!asBash.errors?.length && !source.includes(">!"))) return asBash;

  const hidden: string[] = [];
  const hide = (text: string) => `\ue00e${hidden.push(text) - 1}\ue00f`;
  const reveal = (text: string): string => text.replace(/\ue00e(\d+)\ue00f/g, (_, at) => reveal(hidden[at] ?? ""));
  const respelt = SPELLINGS.reduce((text, [zsh, bash]) => text.replace(zsh, bash), source.replace(DATA, hide));
  const asZsh = parse(reveal(respelt));
  return asZsh.errors?.length ? parse(reveal(flatten(respelt.replace(ENCLOSED, hide)))) : asZsh;
}

export const isTooDeep = ({ errors }: ParsedScript) => errors?.some(({ message }) => message.includes("depth"));

/** The simple commands in order, with no blocks but subshells and `for` loops. A loop with no end takes all the rest. */
function flatten(script: string): string {
  const pieces = script
    .replace(
      LOOP_START,
      (start) => `\n${start.replace(/\((.*)\)/s, (_, list) => ` in ${list.replaceAll("\n", " ")}`)}\n`,
    )
    .replace(/[\w-]* *\(\)|(?<!\S)[{}](?![^\s;)])|(?<=\ue00f) +(?=\()/g, "\n")
    .split(/(&&|\|\||[()]|(?<!>)\|&?)|[;\n]|(?<![<>])&(?!>)/);
  const open: ("done" | ")")[] = [];
  let flat = "";
  const add = (line: string) => {
    flat += `${line}\n`;
  };
  for (const piece of pieces) {
    const text = piece?.replace(KEYWORDS, "").trim();
    if (!text) continue;
    const [loop, name, list] = LOOP.exec(text) ?? [];
    if (loop || text === "(") {
      open.push(loop ? "done" : ")");
      add(loop ? `for ${name} in ${list}; do :` : "( :");
    } else if (/^(done|end|\))(?!\S)/.test(text)) {
      const closing = open.lastIndexOf(text === ")" ? ")" : "done");
      if (closing >= 0) add(open.splice(closing).reverse().join("\n"));
    } else if (/^(&&|\|)/.test(text)) flat = `${flat.trimEnd() || ":"} ${text} `;
    else add(text);
  }
  return `${flat}:\n${open.reverse().join("\n")}`;
}
