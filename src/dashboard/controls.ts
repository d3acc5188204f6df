// The actions that the page may call, and what it says after each.

import * as v from "valibot";
import type { Context } from "../actions/action.ts";
import { add, revise } from "../actions/extend.ts";
import { merge } from "../actions/merge.ts";
import { revert } from "../actions/revert.ts";
import { approve, cancel, pause, resume, retry, skip, tell } from "../actions/steer.ts";
import { HekateError, messageOf } from "../system/errors.ts";
import { redact } from "../system/redact.ts";

/** The action validates the input. Its type is for the page. */
function control<Input, Result>(
  act: (context: Context, input: Input) => Promise<Result>,
  describe: (result: Result) => string,
) {
  return async (context: Context, input: Input) => describe(await act(context, input));
}

const CONTROLS = {
  approve: control(approve, ({ id }) => `${id} is approved.`),
  pause: control(pause, ({ id }) => `${id} is paused.`),
  resume: control(resume, ({ id }) => `${id} goes on.`),
  cancel: control(cancel, ({ id }) => `${id} is cancelled. All work is kept.`),
  retry: control(retry, ({ id }) => `${id} is tried again.`),
  skip: control(skip, ({ id }) => `${id} is skipped.`),
  add: control(add, ({ id }) => `${id} is added.`),
  revise: control(revise, ({ news }) => (news ? "The plan is revised." : "The planner has the change.")),
  revert: control(revert, ({ tasks }) => `${tasks[0]?.id} takes it out.`),
  tell: control(tell, ({ to, id, when }) => {
    if (to === "follow-up") return `${id} is added.`;
    return to === "planner" ? "The planner has your answer." : `The agent of ${id} reads that ${when}.`;
  }),
  merge: control(merge, ({ branch, into, how }) =>
    how === "already" ? `${into} already has ${branch}.` : `${branch} is merged into ${into}.`,
  ),
};
export type ControlInputs = { [Name in keyof typeof CONTROLS]: Parameters<(typeof CONTROLS)[Name]>[1] };
export type Outcome = { done: boolean; message: string; hint?: string | undefined; warnings: string[] };

export const controlName = v.picklist(Object.keys(CONTROLS) as (keyof ControlInputs)[]);

export async function runControl(context: Context, name: keyof ControlInputs, input: unknown): Promise<Outcome> {
  const warnings: string[] = [];
  const progress = { log() {}, warn: (text: string) => void warnings.push(redact(text)) };
  try {
    return { done: true, message: await CONTROLS[name]({ ...context, progress }, input as never), warnings };
  } catch (error) {
    const hint = error instanceof HekateError ? error.hint : undefined;
    return { done: false, message: redact(messageOf(error)), hint, warnings };
  }
}
