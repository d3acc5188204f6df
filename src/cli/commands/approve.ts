import { openHome } from "../../actions/context.ts";
import { findEpicOrTask } from "../../actions/resolve-id.ts";
import { approveEpic, approveTask } from "../../tasks/steering.ts";
import { epicOrTaskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

export default command({
  summary: "Start an epic that waits for approval, or let a held task land",
  examples: ["hekate approve oauth", "hekate approve oauth.tokens"],
  args: { ...epicOrTaskArgument, ...jsonFlag },
  async run(args) {
    const home = openHome();
    const { epic, task } = await findEpicOrTask(home.db, args.id);
    if (task) approveTask(home.db, task);
    else approveEpic(home.db, epic);
    await reportSteered(
      home,
      epic.id,
      args.json,
      `Approved ${(task ?? epic).id}. Follow it with hekate wait ${epic.id}.`,
    );
  },
});
