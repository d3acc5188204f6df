import { openReconciled } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { buildReport } from "../../reporting/report-data.ts";
import { reportMarkdown } from "../../reporting/report-markdown.ts";
import { badInput } from "../../system/errors.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { print, printJson, printStyled } from "../output.ts";
import { pageFor } from "../view/page.ts";
import { reportLines } from "../view/report.ts";

export default command({
  summary: "Show what an epic did, what needs a look and what it cost",
  examples: ["hekate report oauth", "hekate report --markdown > report.md"],
  args: {
    ...epicArgument,
    markdown: { type: "boolean", description: "Print it as Markdown, with no local path" },
    ...jsonFlag,
  },
  async run(args) {
    if (args.markdown && args.json) throw badInput("--markdown and --json exclude each other", "give one of them");
    const { db } = await openReconciled();
    const epic = await findEpic(db, args.epic);
    if (args.markdown) return print((await reportMarkdown(db, epic)).trimEnd());
    const account = await buildReport(db, epic);
    return args.json ? printJson(account) : printStyled(reportLines(pageFor(process.stdout), account).join("\n"));
  },
});
