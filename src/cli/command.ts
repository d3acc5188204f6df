import type { ArgsDef, ParsedArgs } from "citty";
import type { Context } from "../actions/action.ts";
import type { ExitCode } from "../system/errors.ts";
import { commandContext } from "./context.ts";
import { parse } from "./parse.ts";

export type Command = {
  summary: string;
  examples: string[];
  args: ArgsDef;
  /** Returns the exit code; nothing means done. */
  invoke(name: string, words: string[]): Promise<ExitCode | undefined>;
};

type Definition<Args extends ArgsDef> = {
  summary: string;
  examples: string[];
  args: Args;
  // biome-ignore lint/suspicious/noConfusingVoidType: most commands return nothing
  run(args: ParsedArgs<Args>, context: Context): Promise<ExitCode | void> | ExitCode | void;
};

export const jsonFlag = { json: { type: "boolean", description: "Print one JSON document" } } as const;

export function command<const Args extends ArgsDef>({ run, ...about }: Definition<Args>): Command {
  return {
    ...about,
    invoke: async (name, words) => (await run(parse<Args>(name, words, about.args), commandContext())) ?? undefined,
  };
}
