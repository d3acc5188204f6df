// Runs the actions that the user of an epic sends from their own machine.
import * as v from "valibot";
import { version } from "../../package.json";
import type { Context } from "../actions/action.ts";
import { discard } from "../actions/clean.ts";
import { add, revise } from "../actions/extend.ts";
import { restartFrom } from "../actions/owner.ts";
import { addFixes } from "../actions/pull-request-fixes.ts";
import { revert } from "../actions/revert.ts";
import { approve, cancel, pause, resume, retry, skip, tell } from "../actions/steer.ts";
import { takeIn } from "../actions/sync.ts";
import type { Channel } from "../remote/channel.ts";
import { receiveCommits } from "../remote/commits.ts";
import type { RequestOf } from "../remote/protocol.ts";
import { HekateError } from "../system/errors.ts";
import type { Serving } from "./serving.ts";
import { servedEpic } from "./serving.ts";

/** Each action validates its own input. */
const ACTIONS = {
  approve,
  pause,
  resume,
  cancel,
  retry,
  skip,
  tell,
  add,
  revise,
  revert,
  takeIn,
  addFixes,
  restartFrom,
  discard,
};

const nameSchema = v.picklist(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]);

export async function runAction(
  channel: Channel,
  serving: Serving,
  request: RequestOf<"action">,
  host: string,
): Promise<void> {
  const { name, input, commits } = request;
  const { id, repo } = servedEpic(serving, request.epic);
  if (!v.is(nameSchema, name))
    throw new HekateError(`${serving.name} runs Hekate ${version}, which has no action ${name}`, {
      hint: "upgrade it",
    });
  const target = input.epic ?? input.id ?? input.task;
  if (typeof target !== "string" || !`${target}.`.startsWith(`${id}.`))
    throw new HekateError(`the action is not about ${id}`);
  if (commits.length > 0) await receiveCommits(channel, repo, commits);

  // The action goes on if its caller has left, as it does after Ctrl-C on one machine.
  const tellCaller = (kind: "log" | "warn") => (text: string) => void channel.send({ kind, text }).catch(() => {});
  const progress = { log: tellCaller("log"), warn: tellCaller("warn") };
  const context: Context = { db: serving.db, config: serving.config(), cwd: repo, actor: { kind: "user" }, progress };
  serving.log(`${host} asks for ${name} of ${target}.`);
  const result = await ACTIONS[name](context, input as never);
  serving.onChange();
  await channel.send({ kind: "result", result: result ?? null });
}
