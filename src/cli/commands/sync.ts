import { syncEpic } from "../../landing/sync.ts";
import { epicView } from "../../observe/status.ts";
import { findEpic } from "../../tasks/lookup.ts";
import { detachFlag, epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportLanded } from "../landed.ts";
import { openReconciled } from "../open.ts";
import { narrate, report } from "../output.ts";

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
