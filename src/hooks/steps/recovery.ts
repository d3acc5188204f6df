import { requestReconcile } from "../../system/self.ts";
import { clip, oneLine } from "../../system/text.ts";
import { epicsNotCleanedUp, hasEnded } from "../../tasks/epics.ts";
import { startRemoteWorkIfDue } from "../../tasks/remote-trigger.ts";
import { isInRepository } from "../../tasks/session-notices.ts";
import type { Step } from "../call.ts";

/** Resumes the epics that a crash or a reboot interrupted, and tells the session of this repository's open ones. */
export const resumeOpenEpics: Step = ({ payload, inside, read }) => {
  const db = inside ? undefined : read();
  const epics = db ? epicsNotCleanedUp(db) : [];
  if (epics.length > 0) requestReconcile();
  if (db && epics.some(({ owner }) => owner)) startRemoteWorkIfDue(db, 0);
  const open = epics.filter((epic) => !hasEnded(epic) && isInRepository(payload.cwd, epic));
  if (open.length === 0) return undefined;
  const list = open.map(({ id, status, title }) => `${id} (${status}): ${oneLine(title, 60)}`).join("; ");
  return { context: `Hekate's agents are working on these epics; see \`hekate status\`. ${clip(list, 240)}` };
};
