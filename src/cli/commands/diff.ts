import { openReconciled } from "../../actions/context.ts";
import { findEpicOrTask } from "../../actions/resolve-id.ts";
import { diffText } from "../../git/repository.ts";
import { diffRangeOf } from "../../reporting/diff-range.ts";
import { requireUncleaned, resultOf } from "../../tasks/result-commit.ts";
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
  async run(args) {
    const { db } = await openReconciled();
    const { epic, task } = await findEpicOrTask(db, args.id);
    await requireUncleaned(epic);
    const [from, to] = task ? await diffRangeOf(epic, task) : [epic.base, await resultOf(epic)];
    const flags = args.stat ? ["--stat"] : process.stdout.isTTY ? [] : ["--binary"];
    // Into a pipe it is a patch, and must stay exact whatever the files' encoding.
    const encoding = args.json || process.stdout.isTTY ? "utf8" : "latin1";
    const diff = await diffText(epic.repo, from, to, flags, { encoding });
    if (args.json) printJson({ id: (task ?? epic).id, from, to, diff });
    else if (!diff) narrate.log(`${(task ?? epic).id} has changed nothing yet.`);
    else if (process.stdout.isTTY) print(diff);
    else process.stdout.write(Buffer.from(`${diff}\n`, encoding));
  },
});
