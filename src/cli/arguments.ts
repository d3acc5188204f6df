// The arguments that several commands take, and how their values are read.

import * as v from "valibot";
import { destination } from "../config/values.ts";
import { parseDuration } from "../system/clock.ts";
import { badInput } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";

export const epicArgument = {
  epic: {
    type: "positional",
    required: false,
    description: "An epic's id or a unique prefix; by default this repository's",
  },
} as const;

export const taskArgument = {
  task: { type: "positional", required: true, description: "A task's id, its short id or a unique prefix" },
} as const;

export const epicOrTaskArgument = {
  id: {
    type: "positional",
    required: false,
    valueHint: "EPIC|TASK",
    description: "An id or a unique prefix; by default this repository's epic",
  },
} as const;

export const detachFlag = {
  detach: { type: "boolean", description: "Return at once, and do not wait for it" },
} as const;

export const readDestination = (typed: string | undefined) =>
  readFlag("on", typed, v.optional(destination), "build-box");

export const budgetFlags = {
  budget: { type: "string", valueHint: "USD", description: "Pause the epic once it has spent this much" },
  "flat-rate-budget": {
    type: "string",
    valueHint: "USD",
    description: "Pause it once flat-rate plans have covered this much, at API prices",
  },
} as const;

export function readBudgets(args: Partial<Record<keyof typeof budgetFlags, string | undefined>>) {
  const read = (flag: keyof typeof budgetFlags) => {
    const typed = args[flag];
    if (typed === undefined) return undefined;
    if (!/^\$?(\d+\.?\d*|\.\d+)$/.test(typed))
      throw badInput(`--${flag} ${typed} is no amount of dollars`, `write it as in --${flag} 2.50`);
    return Number(typed.replace("$", ""));
  };
  return { budget: read("budget"), flatRateBudget: read("flat-rate-budget") };
}

export const sinceFlag = {
  since: { type: "string", valueHint: "TIME", description: "Only the last stretch of time, such as 2h or 7d" },
} as const;

/** The start of the period, as a timestamp. */
export function readSince(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const ms = parseDuration(typed);
  if (ms === undefined) throw badInput(`--since ${typed} is no length of time`, "write it as in --since 7d");
  return Math.max(1, Date.now() - ms);
}

/** Validates a flag with the schema that the same value has in a config or a plan. `example` is a valid value. */
export function readFlag<Schema extends v.GenericSchema>(
  flag: string,
  typed: string | undefined,
  schema: Schema,
  example: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, typed);
  if (success) return output;
  throw badInput(
    `--${flag} ${issues[0].message}, not "${oneLine(typed ?? "", 40)}"`,
    `write it as in --${flag} ${example}`,
  );
}
