import { type ArgDef, type ArgsDef, type ParsedArgs, parseArgs } from "citty";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { oneLine } from "../system/text.ts";
import { spell, usageLine } from "./usage.ts";

/** One of a few words, in any letter case. */
export function choice<Word extends string>(what: string, typed: string, words: readonly Word[]): Word {
  const found = words.find((word) => word.toLowerCase() === typed.toLowerCase());
  if (found !== undefined) return found;
  throw badInput(
    `"${oneLine(typed, 40)}" is no ${what}`,
    didYouMean(typed, words) ?? `give one of ${words.join(", ")}`,
  );
}

/** citty accepts any flag and any number of words, so those are checked here first. */
export function parse<Args extends ArgsDef>(name: string, words: string[], args: Args): ParsedArgs<Args> {
  const help = `see hekate ${name} --help`;
  const quoteIt = `put text with spaces in quotes; ${help}`;
  const places = Object.entries(args).filter(([, arg]) => arg.type === "positional");
  const known = Object.entries(args).filter(([, arg]) => arg.type !== "positional");
  const flags = new Map<string, string>();
  const positionals: string[] = [];
  const rest = [...words];

  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    // A flag has no space in its name, so a sentence that starts with a dash is text.
    const [, flag, value] = /^--?([a-zA-Z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
    const [key, arg] = known.find(([key, arg]) => flag && (key === flag || aliasOf(arg) === flag)) ?? [];
    if (word === "--") positionals.push(...rest.splice(0));
    else if (flag === undefined) positionals.push(word);
    else if (!key || !arg) {
      const spelt = known.map(([key]) => `--${key}`);
      const amidText = places[positionals.length - 1]?.[1].valueHint?.startsWith('"');
      const hint = didYouMean(`--${flag}`, spelt) ?? (amidText ? quoteIt : help);
      throw badInput(`hekate ${name} has no flag ${word.split("=")[0]}`, hint);
    } else if (arg.type === "boolean") {
      // citty would take --yes=no for yes.
      flags.set(key, choice(`value of --${key}`, value ?? "true", ["true", "false"]));
    } else {
      const given = value ?? rest.shift();
      if (given === undefined || (value === undefined && /^--[\w-]+$/.test(given))) {
        throw badInput(`--${key} needs a value`, help);
      }
      flags.set(key, arg.type === "enum" ? choice(`value of --${key}`, given, arg.options ?? []) : given);
    }
  }

  const extra = positionals[places.length];
  if (extra !== undefined) throw badInput(`hekate ${name} did not expect "${oneLine(extra, 40)}"`, quoteIt);
  const usage = `usage: ${usageLine(name, args)}`;
  const emptyPlace = places.slice(positionals.length).find(([, arg]) => arg.required);
  if (emptyPlace) throw badInput(`hekate ${name} needs ${spell(...emptyPlace)}`, usage);
  const absentFlag = known.find(([key, arg]) => arg.required && !flags.has(key));
  if (absentFlag) throw badInput(`--${absentFlag[0]} is missing`, usage);

  return parseArgs<Args>([...[...flags].map(([key, value]) => `--${key}=${value}`), "--", ...positionals], args);
}

export function aliasOf(arg: ArgDef): string | undefined {
  return "alias" in arg ? [arg.alias].flat()[0] : undefined;
}
