import { readDiff } from "../../actions/report.ts";
import { epicOrTaskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, print, printJson } from "../output.ts";

export default command({
  summary: "Show what an epic or a task has changed",
  examples: ["hekate diff oauth", "hekate diff oauth.tokens --stat"],
  args: {
    ...epicOrTaskArgument,
    stat: { type: "boolean", description: "Only the files and their counts" },
    ...jsonFlag,
  },
  async run({ id, stat, json }, context) {
    const { isTTY } = process.stdout;
    // Into a pipe it is a patch, and must stay exact whatever the files' encoding.
    const encoding = json || isTTY ? "utf8" : "latin1";
    const result = await readDiff(context, { id, stat, binary: !isTTY, encoding });
    if (json) printJson(result);
    else if (!result.diff) narrate.log(`${result.id} has changed nothing yet.`);
    else if (isTTY) print(result.diff);
    else process.stdout.write(Buffer.from(`${result.diff}\n`, encoding));
  },
});
