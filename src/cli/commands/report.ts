import { readReport } from "../../actions/report.ts";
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
  async run({ epic, markdown, json }, context) {
    if (markdown && json) throw badInput("--markdown and --json exclude each other", "give one of them");
    const report = await readReport(context, { epic, markdown });
    if (typeof report === "string") return print(report.trimEnd());
    return json ? printJson(report) : printStyled(reportLines(pageFor(process.stdout), report).join("\n"));
  },
});
