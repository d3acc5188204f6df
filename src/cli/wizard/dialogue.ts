import * as clack from "@clack/prompts";
import type { Draft } from "../../setup/draft.ts";
import type { Scratch } from "../../setup/scratch.ts";
import type { Survey } from "../../setup/survey.ts";
import { printable } from "../../system/text.ts";
import { narrate } from "../output.ts";
import type { Remark } from "./remarks.ts";

type Option = { value: string; label: string; hint?: string };

/** How `init` talks to its user. Without a terminal, each question gets the answer that changes least. */
export type Dialogue = {
  interactive: boolean;
  tell(remark: Remark): void;
  confirm(question: string, usual: boolean): Promise<boolean>;
  /** Empty for no answer. */
  text(question: string, options?: { hidden: boolean }): Promise<string>;
  pickOne(question: string, options: Option[]): Promise<string | undefined>;
  pickSome(question: string, options: Option[]): Promise<string[]>;
};

export const nonInteractive: Dialogue = {
  interactive: false,
  tell: ({ kind, text }) => (kind === "warning" ? narrate.warn(text) : narrate.log(text)),
  confirm: async (_question, usual) => usual,
  text: async () => "",
  pickOne: async () => undefined,
  pickSome: async () => [],
};

/** The user pressed Ctrl-C, or Escape at a question. */
export class Cancelled extends Error {}

/** Questions are narration, so they go to stderr. */
export const onStderr = { output: process.stderr };

async function answer<Value>(asking: Promise<Value>): Promise<Exclude<Value, symbol>> {
  // If stdin ends during a question, clack would let the process exit 0 silently.
  const { promise: ended, resolve } = Promise.withResolvers<symbol>();
  const end = () => resolve(clack.CANCEL_SYMBOL);
  process.stdin.once("end", end);
  const given = await Promise.race([asking, ended]).finally(() => process.stdin.off("end", end));
  if (clack.isCancel(given)) throw new Cancelled();
  return given as Exclude<Value, symbol>;
}

const LOGS = { found: clack.log.success, info: clack.log.info, warning: clack.log.warn };

export const interactive: Dialogue = {
  interactive: true,
  tell: ({ kind, text }) => LOGS[kind](printable(text), { ...onStderr, spacing: 0 }),
  confirm: (message, initialValue) => answer(clack.confirm({ message, initialValue, ...onStderr })),
  async text(message, options) {
    const ask = options?.hidden ? clack.password : clack.text;
    return ((await answer(ask({ message, ...onStderr }))) ?? "").trim();
  },
  pickOne: (message, options) => answer(clack.select({ message, options, ...onStderr })),
  pickSome: (message, options) => answer(clack.multiselect({ message, options, required: false, ...onStderr })),
};

/** One run of `init`, as each of its steps gets it. */
export type Wizard = {
  dialogue: Dialogue;
  scratch: Scratch;
  found: Survey;
  draft: Draft;
  dryRun: boolean;
  /** The providers whose key was missing or refused, and for which the user gave no other. */
  keyless: Set<string>;
};
