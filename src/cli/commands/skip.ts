import { openHome } from "../../actions/context.ts";
import { findTask } from "../../actions/resolve-id.ts";
import { skipTask } from "../../tasks/steering.ts";
import { taskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

export default command({
  summary: "Give up a task, and let its dependants start",
  examples: ["hekate skip oauth.docs"],
  args: { ...taskArgument, ...jsonFlag },
  async run(args) {
    const home = openHome();
    const task = await findTask(home.db, args.task);
    skipTask(home.db, task);
    await reportSteered(home, task.epicId, args.json, `Skipped ${task.id}; any work of its is saved.`);
  },
});
