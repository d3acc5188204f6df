import { requestReconcile } from "../../system/self.ts";
import { clip, oneLine } from "../../system/text.ts";
import { epicsNotCleanedUp, hasEnded } from "../../tasks/epics.ts";
import { isInRepository } from "../../tasks/session-notices.ts";
import type { Step } from "../call.ts";

/** A session's start takes up whatever a crash or a reboot left, and names this repository's open epics. */
export const takeUpWork: Step = ({ payload, inside, read }) => {
  const db = inside ? undefined : read();
  const epics = db ? epicsNotCleanedUp(db) : [];
  if (epics.length > 0) requestReconcile();
  const open = epics.filter((epic) => !hasEnded(epic) && isInRepository(payload.cwd, epic));
  if (open.length === 0) return undefined;
  const list = open.map(({ id, status, title }) => `${id} (${status}): ${oneLine(title, 60)}`).join("; ");
  return { context: `Hekate's agents are working on these epics; see \`hekate status\`. ${clip(list, 240)}` };
};
