import type { Home } from "../actions/context.ts";
import { dispatchAlerts, pollAlerts } from "../alerts/dispatch.ts";
import { buildReport } from "../reporting/report-data.ts";
import { epicView, statusDocument } from "../reporting/status.ts";
import { followEpic } from "../scheduler/wait.ts";
import { EXIT, type ExitCode } from "../system/errors.ts";
import { type Epic, getEpic, hasEnded } from "../tasks/epics.ts";
import { statusNotice } from "../tasks/session-notices.ts";
import { exitInterrupted } from "./interrupt.ts";
import { printJson, printStyled } from "./output.ts";
import { liveView, REDRAW_MS } from "./view/live.ts";
import { pageFor, wrap } from "./view/page.ts";
import { reportLines } from "./view/report.ts";
import { statusLines } from "./view/status.ts";

/** Follows an epic for `run` and `wait`. It ends with the epic's report, or with what the epic waits for. */
export async function follow({ db, config }: Home, id: string, json: boolean | undefined): Promise<ExitCode> {
  process.once("SIGINT", () =>
    exitInterrupted(`\nThe epic goes on. Follow it with hekate wait ${id}, or stop it with hekate cancel ${id}.`),
  );
  dispatchAlerts(db, config);
  using _alerts = pollAlerts(db, config);
  const look = db.transaction(() => statusDocument(db, config, [getEpic(db, id)]));
  const view = liveView(process.stderr);
  // The notes that an epic starts with have just been said, and the report says them again.
  const { notes: known } = getEpic(db, id);
  const show = () => {
    const status = look();
    for (const epic of status.epics) epic.notes = epic.notes.filter((note) => !known.includes(note));
    view.show(status);
  };
  let shownAt = -Infinity;
  const epic = await followEpic(db, config, id, () => {
    if (performance.now() - shownAt < REDRAW_MS) return;
    shownAt = performance.now();
    show();
  });
  dispatchAlerts(db, config);
  show();
  view.erase();

  const page = pageFor(process.stdout);
  if (json) printJson(epicView(db, epic));
  else if (!hasEnded(epic)) printStyled(statusLines(page, look()).join("\n"));
  else {
    const lines = [...reportLines(page, await buildReport(db, epic)), "", ...wrap(page, "", statusNotice(epic) ?? "")];
    printStyled(lines.join("\n").trimEnd());
  }
  return exitCodeOf(epic);
}

function exitCodeOf({ status }: Epic): ExitCode {
  if (status === "complete") return EXIT.done;
  return status === "failed" || status === "cancelled" ? EXIT.failed : EXIT.needsPerson;
}
