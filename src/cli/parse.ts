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

/** citty reads any word that starts with a dash as flags. No argument can hold a NUL, so one in front marks it as text. */
const TEXT_MARK = "\0";

/** citty keeps only the last value of a flag that is given several times. */
export function everyValue(flag: string, name: string, words: string[], args: ArgsDef): string[] {
  const checked = checkFlags(name, words, args);
  return checked.flatMap((word, index) => {
    const value =
      word === `--${flag}` ? checked[index + 1] : word.startsWith(`--${flag}=`) && word.slice(flag.length + 3);
    return typeof value === "string" ? value.replace(TEXT_MARK, "") : [];
  });
}

/** citty does the parsing. It is given lenient definitions, because its own errors name no remedy. */
export function parse(name: string, words: string[], args: ArgsDef): ParsedArgs {
  const lenient = Object.entries(args).map(([key, arg]) => {
    return [key, { ...arg, required: false, type: arg.type === "enum" ? "string" : arg.type }];
  });
  const parsed = parseArgs(checkFlags(name, words, args), Object.fromEntries(lenient));
  const values: Record<string, unknown> = parsed;
  const extra = parsed._[positionalsOf(args).length];
  if (extra !== undefined) throw badInput(`hekate ${name} did not expect "${oneLine(extra, 40)}"`, quoteHint(name));
  for (const [key, arg] of Object.entries(args)) {
    const given = values[key];
    if (arg.required && given === undefined) {
      const message = arg.type === "positional" ? `hekate ${name} needs ${spell(key, arg)}` : `--${key} is missing`;
      throw badInput(message, `usage: ${usageLine(name, args)}`);
    }
    if (typeof given !== "string") continue;
    const value = given.replace(TEXT_MARK, "");
    values[key] = arg.type === "enum" ? choice(`value of --${key}`, value, arg.options ?? []) : value;
  }
  return parsed;
}

const positionalsOf = (args: ArgsDef) => Object.values(args).filter(({ type }) => type === "positional");

const quoteHint = (name: string) => `put text with spaces in quotes; see hekate ${name} --help`;

/** Refuses what citty would accept: an unknown flag, a flag without its value, and `--yes=no`, which it takes for yes. */
function checkFlags(name: string, words: string[], args: ArgsDef): string[] {
  const help = `see hekate ${name} --help`;
  const flags = Object.entries(args).filter(([, arg]) => arg.type !== "positional");
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  let valueAt = -1;
  return words.map((word, index) => {
    if (index >= end) return word;
    // A flag has no space in its name, so a sentence that starts with a dash is text.
    const [, typed, value] = /^--?([a-zA-Z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (typed === undefined || index === valueAt) return word.replace(/^-/, `${TEXT_MARK}-`);
    const [key, arg] = flags.find(([key, arg]) => key === typed || aliasOf(arg) === typed) ?? [];
    if (!key || !arg) {
      const afterText = index > 0 && positionalsOf(args).some(({ valueHint }) => valueHint?.startsWith('"'));
      const known = flags.map(([key]) => `--${key}`);
      const hint = didYouMean(`--${typed}`, known) ?? (afterText ? quoteHint(name) : help);
      throw badInput(`hekate ${name} has no flag ${word.split("=")[0]}`, hint);
    }
    if (arg.type === "boolean") return `--${key}=${choice(`value of --${key}`, value ?? "true", ["true", "false"])}`;
    if (value !== undefined) return `--${key}=${value}`;
    valueAt = index + 1;
    if (/^--[\w-]*$/.test(words[valueAt] ?? "--")) throw badInput(`--${key} needs a value`, help);
    return `--${key}`;
  });
}

export function aliasOf(arg: ArgDef): string | undefined {
  return "alias" in arg ? [arg.alias].flat()[0] : undefined;
}
