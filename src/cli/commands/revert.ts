import { openReconciled } from "../../actions/context.ts";
import { findTask } from "../../actions/resolve-id.ts";
import { revertTask } from "../../actions/revert.ts";
import { getEpic } from "../../tasks/epics.ts";
import { detachFlag, taskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate } from "../output.ts";
import { reportLanded } from "../view/landed.ts";

export default command({
  summary: "Take one landed task out of its epic, through the check",
  examples: ["hekate revert oauth.routes"],
  args: { ...taskArgument, ...detachFlag, ...jsonFlag },
  async run(args) {
    const home = await openReconciled();
    const task = await findTask(home.db, args.task);
    const epic = getEpic(home.db, task.epicId);
    const { revert, warnings } = await revertTask(home.db, task);
    for (const warning of warnings) narrate.warn(warning);
    return reportLanded(home, epic, [revert], args);
  },
});
