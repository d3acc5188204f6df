// What actions share for an epic that another machine owns.
import * as v from "valibot";
import { dispatchAlerts } from "../alerts/dispatch.ts";
import { lfsObjectsMissing } from "../git/outside-content.ts";
import { holdCommit, SENT_BASE } from "../git/refs.ts";
import { readAs } from "../remote/channel.ts";
import { objectId } from "../remote/protocol.ts";
import { offerEpic } from "../remote-epics/offer.ts";
import type { ActionCall } from "../remote-epics/owner.ts";
import { sendAction } from "../remote-epics/owner.ts";
import { refreshCopy } from "../remote-epics/refresh.ts";
import { epicView } from "../reporting/status.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { HekateError } from "../system/errors.ts";
import { count } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { getEpic } from "../tasks/epics.ts";
import { grantOf, outOfReach } from "../tasks/grants.ts";
import { resultOf } from "../tasks/result-commit.ts";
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
