import { openReconciled } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { syncEpic } from "../../actions/sync.ts";
import { epicView } from "../../reporting/status.ts";
import { detachFlag, epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";
import { reportLanded } from "../view/landed.ts";

export default command({
  summary: "Bring the base branch's newer commits into an epic, through its check",
  examples: ["hekate sync oauth", "hekate sync --from origin/main"],
  args: {
    ...epicArgument,
    from: { type: "string", valueHint: "REF", description: "Merge this in place of the base branch" },
    ...detachFlag,
    ...jsonFlag,
  },
  async run(args) {
    const home = await openReconciled();
    const epic = await findEpic(home.db, args.epic);
    const { base, tasks, warnings } = await syncEpic(home.db, epic, args.from);
    for (const warning of warnings) narrate.warn(warning);
    if (tasks.length > 0) return reportLanded(home, epic, tasks, args);
    return report(args.json, epicView(home.db, epic), `${epic.id} is up to date with ${base}.`);
  },
});
