import type { ArgsDef, ParsedArgs } from "citty";
import type { Context } from "../actions/action.ts";
import type { ExitCode } from "../system/errors.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: most commands return nothing, which means exit code 0
type Ending = ExitCode | void;

export type Command<Args extends ArgsDef = ArgsDef> = {
  summary: string;
  examples: string[];
  args: Args;
  run(args: ParsedArgs<Args>, context: Context, everyValue: (flag: string) => string[]): Promise<Ending> | Ending;
};

export const jsonFlag = { json: { type: "boolean", description: "Print one JSON document" } } as const;

/** Gives `run` the types of its own arguments, which the table of commands then need not know. */
export const command = <const Args extends ArgsDef>(definition: Command<Args>) => definition as unknown as Command;
