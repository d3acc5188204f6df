// What actions share for an epic that another machine owns.

import * as v from "valibot";
import { dispatchAlerts } from "../alerts/dispatch.ts";
import { lfsObjectsMissing } from "../git/outside-content.ts";
import { holdCommit, SENT_BASE } from "../git/refs.ts";
import { chooseDestination } from "../planning/destination.ts";
import { readAs } from "../remote/channel.ts";
import { objectId } from "../remote/protocol.ts";
import { offerEpic, placementHere } from "../remote-epics/offer.ts";
import type { ActionCall } from "../remote-epics/owner.ts";
import { sendAction } from "../remote-epics/owner.ts";
import { abandonEpic, refreshCopy } from "../remote-epics/refresh.ts";
import { epicView } from "../reporting/status.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { badInput, HekateError } from "../system/errors.ts";
import { count } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { getEpic, hasEnded } from "../tasks/epics.ts";
import { getGrant, grantOf, outOfReach } from "../tasks/grants.ts";
import { resultOf } from "../tasks/result-commit.ts";
import { redirectEpic } from "../tasks/ungranted.ts";
import type { Context } from "./action.ts";
import { action } from "./action.ts";

/** Has the owner run the action of this name. Returns what `answer` picks from its result, and the epic as it then is. */
export async function onOwner<Entries extends v.ObjectEntries>(
  { db, config, progress }: Context,
  epic: Epic,
  call: Omit<ActionCall, "progress">,
  answer: Entries,
) {
  const result = await sendAction(db, config, epic, { ...call, progress });
  await refreshCopy(db, config, epic.id);
  dispatchAlerts(db, config);
  return { ...readAs(v.object(answer), result ?? {}, epic.owner ?? ""), epic: epicView(db, getEpic(db, epic.id)) };
}

const warned = new WeakSet<Context>();

/** For an action that shows or takes what the copy holds. A command says it once, however often it reads. */
export function warnIfOutOfReach(context: Context, { id, owner }: Epic): void {
  const grant = grantOf(context.db, id);
  if (!grant?.failure || warned.has(context)) return;
  warned.add(context);
  context.progress?.warn(`${id} ${outOfReach(owner, grant)}. This is what was last heard.`);
}

/** Throws unless this repository has the commits of the epic's copy. */
export function requireFetched(context: Context, epic: Epic): void {
  warnIfOutOfReach(context, epic);
  const missing = grantOf(context.db, epic.id)?.missingCode;
  if (missing) throw new HekateError(`the work of ${epic.id} could not be fetched from ${epic.owner}: ${missing}`);
}

/** The same, and the LFS content that they add, without which a checkout or a push would have only pointers. */
export async function requireWholeResult(context: Context, epic: Epic): Promise<void> {
  if (!epic.owner) return;
  requireFetched(context, epic);
  const missing = await lfsObjectsMissing(epic, epic.base, await resultOf(epic));
  if (missing.length === 0) return;
  throw new HekateError(
    `${epic.id} adds ${count(missing.length, "LFS file")}, whose content is only on ${epic.owner}; nothing was changed`,
    {
      hint: `in its clone run git lfs push origin ${epic.branch}, and here git lfs fetch origin ${epic.branch}`,
    },
  );
}

/** Looks for a worker for a new epic, once. If none takes it now, a background process goes on looking. */
export const findOwner = action({
  input: { epic: v.string() },
  async run({ db, config }, { epic: id }) {
    await offerEpic(db, config, id);
    await reconcile(db, config);
    return epicView(db, getEpic(db, id));
  },
});

/** On the owner: the commit from which the epic starts again, if no task has begun. */
export const restartFrom = action({
  input: { epic: v.string(), commit: objectId },
  async run({ db }, { epic, commit }) {
    await holdCommit(getEpic(db, epic), epic, SENT_BASE, commit);
  },
});

/** Sends an epic that no worker has yet to another, or lets it run here. */
export async function redirect({ db, config }: Context, epic: Epic, on: string): Promise<void> {
  const { id, runsOn, owner } = epic;
  if (owner === on || (runsOn === null && on === "here")) return;
  if (runsOn === null) throw badInput(`${id} has started on this machine, and stays here`, "leave out --on");
  if (hasEnded(epic))
    throw badInput(`${id} is ${epic.status}; nothing was changed`, `hekate retry ${id} takes it up again`);
  redirectEpic(
    db,
    id,
    on === "here" ? await placementHere(config, epic) : { runsOn: chooseDestination(config, epic, on).runsOn },
  );
}

export async function cancelOnOwner(context: Context, epic: Epic, force: boolean) {
  const { db, progress } = context;
  try {
    return (await onOwner(context, epic, { name: "cancel", input: { epic: epic.id } }, {})).epic;
  } catch (error) {
    if (!force || !getGrant(db, epic.id).failure) throw error;
    abandonEpic(db, epic);
    progress?.warn(`${epic.owner} may still be running it, until a hekate status here can tell it`);
    return epicView(db, getEpic(db, epic.id));
  }
}
