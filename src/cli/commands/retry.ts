import { openHome } from "../../actions/context.ts";
import { findEpicOrTask } from "../../actions/resolve-id.ts";
import { badInput } from "../../system/errors.ts";
import { requireUncleaned } from "../../tasks/result-commit.ts";
import { retryEpic, retryTask } from "../../tasks/steering.ts";
import { epicOrTaskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

export default command({
  summary: "Try a failed epic or task again, with its work so far",
  examples: ["hekate retry oauth", "hekate retry oauth.tokens --provider claude"],
  args: {
    ...epicOrTaskArgument,
    provider: { type: "string", valueHint: "NAME", description: "Run the task on this provider" },
    "allow-red": { type: "boolean", description: "Go on although the epic's check fails without any task's change" },
    ...jsonFlag,
  },
  async run(args) {
    const home = openHome();
    const { epic, task } = await findEpicOrTask(home.db, args.id);
    await requireUncleaned(epic);
    if (!task && args.provider !== undefined)
      throw badInput("--provider is for one task", `hekate retry ${epic.id}.TASK --provider NAME`);
    if (task && args["allow-red"])
      throw badInput("--allow-red is for a whole epic", `hekate retry ${epic.id} --allow-red`);
    if (task) retryTask(home.db, home.config, task, args.provider?.toLowerCase());
    else retryEpic(home.db, home.config, epic, { allowRed: args["allow-red"] });
    await reportSteered(
      home,
      epic.id,
      args.json,
      `Retrying ${(task ?? epic).id}. Follow it with hekate wait ${epic.id}.`,
    );
  },
});
