import type { Context } from "../actions/action.ts";
import { wait } from "../actions/wait.ts";
import { EXIT, type ExitCode } from "../system/errors.ts";
import { exitInterrupted } from "./interrupt.ts";
import { printJson, printStyled } from "./output.ts";
import { liveView } from "./view/live.ts";
import { pageFor, wrap } from "./view/page.ts";
import { reportLines } from "./view/report.ts";
import { statusLines } from "./view/status.ts";

/** Follows an epic for `run` and `wait`. It ends with the epic's report, or with what the epic waits for. */
export async function follow(context: Context, typed: string | undefined, json = false): Promise<ExitCode> {
  let id = typed ?? "EPIC";
  process.once("SIGINT", () =>
    exitInterrupted(`\nThe epic goes on. Follow it with hekate wait ${id}, or stop it with hekate cancel ${id}.`),
  );
  const view = liveView(process.stderr);
  context.onStatus = (status) => {
    id = status.epics[0]?.id ?? id;
    view.show(status);
  };
  const { epic, status, report, news } = await wait(context, { epic: typed });
  view.erase();

  const page = pageFor(process.stdout);
  if (json) printJson(epic);
  else if (report) printStyled([...reportLines(page, report), "", ...wrap(page, "", news)].join("\n").trimEnd());
  else printStyled(statusLines(page, status).join("\n"));
  if (epic.status === "complete") return EXIT.done;
  return report ? EXIT.failed : EXIT.needsPerson;
}
