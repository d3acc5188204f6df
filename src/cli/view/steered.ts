import type { Home } from "../../actions/context.ts";
import { dispatchAlerts } from "../../alerts/dispatch.ts";
import { epicView } from "../../reporting/status.ts";
import { awaitStopped } from "../../scheduler/wait.ts";
import { getEpic } from "../../tasks/epics.ts";
import { report } from "../output.ts";

/** Ends a command that changed an epic or a task: makes the processes agree with the change, and reports. */
export async function reportSteered({ db, config }: Home, epicId: string, json: boolean | undefined, text: string) {
  await awaitStopped(db, config, epicId);
  dispatchAlerts(db, config);
  report(json, epicView(db, getEpic(db, epicId)), text);
}
