import { existsSync } from "node:fs";
import { openHome } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { takeInBranch } from "../../landing/merge-tasks.ts";
import { resumeEpic } from "../../tasks/steering.ts";
import { budgetFlag, epicArgument, readBudget } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

export default command({
  summary: "Go on with a paused epic",
  examples: ["hekate resume oauth", "hekate resume oauth --budget 10"],
  args: { ...epicArgument, ...budgetFlag, ...jsonFlag },
  async run(args) {
    const home = openHome();
    const epic = await findEpic(home.db, args.epic);
    if (epic.status === "paused" && epic.baseline !== "unknown" && existsSync(epic.repo))
      await takeInBranch(home.db, epic);
    resumeEpic(home.db, home.config, epic, readBudget(args.budget));
    await reportSteered(home, epic.id, args.json, `Resumed ${epic.id}. Follow it with hekate wait ${epic.id}.`);
  },
});
