import { openHome } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { refs } from "../../git/refs.ts";
import { followEpic } from "../../scheduler/wait.ts";
import { cancelEpic } from "../../tasks/steering.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

export default command({
  summary: "End an epic, keeping all its work",
  examples: ["hekate cancel oauth"],
  args: { ...epicArgument, ...jsonFlag },
  async run(args) {
    const home = openHome();
    const epic = await findEpic(home.db, args.epic);
    cancelEpic(home.db, epic);
    await followEpic(home.db, home.config, epic.id, () => {});
    const kept = `What landed is on ${epic.branch}, and unfinished work is under ${refs.all(epic.id)}/.`;
    await reportSteered(home, epic.id, args.json, `Cancelled ${epic.id}. ${kept}`);
  },
});
