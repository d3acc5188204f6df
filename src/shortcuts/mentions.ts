export type Mention = { name: string; section?: string | undefined };

const NOT_PROSE = [
  /^[ \t>]*(`{3,}|~{3,})(?![^\n]*\1)[^\n]*\n[\s\S]*?(?:^[ \t>]*\1|(?![\s\S]))/gm,
  /(?<!`)(`+)(?!`)(?:[^\n]|\n(?!\n)){1,2000}?(?<!`)\1(?!`)/g,
  /~~(?=[^\s~])[^\n]{1,2000}?~~/g,
];

const CANDIDATE =
  /(?<=^|[\s([{"'“‘*,;，、（])~([\p{L}\p{N}][\p{L}\p{M}\p{N}_.:-]{0,300})(?:#([\p{L}\p{M}\p{N}_-]+))?([/~\\@]?)/gu;

/** More than this is a pasted listing, and would hold up the prompt. */
const MAX_MENTIONS = 100;

/** `~5` and `~1.2.3` are amounts and versions. */
export function canBeTyped(name: string): boolean {
  return /\p{L}/u.test(name) && !/^v?\d+\./.test(name);
}

/** The shortcuts in a text, in order and once each. Code, struck text, paths and revisions hold none. */
export function mentionsIn(text: string): Mention[] {
  if (!text.includes("~")) return [];
  const prose = NOT_PROSE.reduce((rest, shape) => rest.replace(shape, " "), text);
  const mentions = new Map<string, Mention>();
  for (const [, typed = "", section, follower] of prose.matchAll(CANDIDATE)) {
    const name = typed
      .normalize()
      .toLowerCase()
      .replace(/(?<![-_.:])[-_.:]+$/, "");
    if (!follower && canBeTyped(name)) mentions.set(`${name}#${section}`, { name, section });
  }
  return [...mentions.values()].slice(0, MAX_MENTIONS);
}

/** On the command line the tilde may be left out, since shells expand it. */
export function mentionsInArgument(argument: string): Mention[] {
  return mentionsIn(argument.replace(/(?<=^|\s)(?=[^\s~])/g, "~"));
}
