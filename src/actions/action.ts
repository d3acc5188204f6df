// An action is one thing that a user can do. It takes JSON and returns data, so that any front end can call it.
import * as v from "valibot";
import type { Config } from "../config/config.ts";
import type { StatusDocument } from "../reporting/status.ts";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";

/** An agent is any process that descends from one of Hekate's workers or Claude Code runs. */
export type Actor =
  { kind: "user" } | ({ kind: "agent"; role: string } & Record<"task" | "worktree" | "checkout", string | undefined>);

export type Context = {
  readonly db: Db;
  readonly config: Config;
  cwd: string;
  actor: Actor;
  /** A slow action says here what it is doing. */
  progress?: { log(text: string): void; warn(text: string): void };
  /** An action that follows epics calls this several times a second. */
  onStatus?(status: StatusDocument): void;
};

type Schema<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>;

type Definition<Entries extends v.ObjectEntries, Result, Caller> = {
  input: Entries;
  /** Agents are refused unless the action allows them. A refusal may have its own wording. */
  agents?: "allowed" | { message: string; hint: string };
  run(context: Caller, input: v.InferOutput<Schema<Entries>>): Result | Promise<Result>;
};

const CANNOT_STEER = { message: "an agent cannot steer Hekate", hint: "say what you need in your hand-off note" };

export const CANNOT_EXTEND = {
  message: "an agent cannot change its epic; nothing was changed",
  hint: "name the further work in your hand-off note",
};

export function action<Entries extends v.ObjectEntries, Result, Caller extends Context = Context>(
  definition: Definition<Entries, Result, Caller>,
) {
  const { agents = CANNOT_STEER, run } = definition;
  const schema = v.strictObject(definition.input);
  const call = async (context: Caller, input: v.InferInput<Schema<Entries>>): Promise<Result> => {
    if (context.actor.kind === "agent" && agents !== "allowed") throw badInput(agents.message, agents.hint);
    const { success, output, issues } = v.safeParse(schema, input);
    if (success) return run(context, output);
    const field = v.getDotPath(issues[0]) ?? "the input";
    const fields = Object.keys(schema.entries).join(", ") || "none";
    throw badInput(`${field}: ${issues[0].message}`, `the fields are: ${fields}`);
  };
  return Object.assign(call, { input: schema });
}

export const optionalText = v.optional(v.string());

/** A switch that is off unless it is given. */
export const option = v.optional(v.boolean(), false);
