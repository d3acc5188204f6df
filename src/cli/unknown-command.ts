import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { oneLine } from "../system/text.ts";
import { COMMANDS } from "./commands.ts";

/** What other programs call the same thing. No spelling check would find these. */
const OTHER_NAMES: [RegExp, string][] = [
  [/^(create|epic:?|new|start)$/, "run"],
  [/^(list|ls|ps|show|watch)$/, "status"],
  [/^(stop|kill|abort)$/, "pause or cancel"],
  [/^(install|setup)$/, "init"],
];

export function unknownCommand(name: string, words: string[]): Error {
  return badInput(`there is no command ${oneLine(name, 40)}`, hintFor(name, words) ?? "see hekate --help");
}

function hintFor(name: string, words: string[]): string | undefined {
  const later = name.startsWith("-") && words.find((word) => COMMANDS.has(word));
  if (later) return `flags come after the command: hekate ${later} ${oneLine(name, 40)}`;
  const [, meant] = OTHER_NAMES.find(([pattern]) => pattern.test(name)) ?? [];
  return meant ? `did you mean ${meant}?` : didYouMean(name, [...COMMANDS.keys(), "--help", "--version"]);
}
