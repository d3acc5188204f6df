import { openHome } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { pauseEpic } from "../../tasks/steering.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

export default command({
  summary: "Stop an epic's agents and save their work, to go on later",
  examples: ["hekate pause oauth"],
  args: { ...epicArgument, ...jsonFlag },
  async run(args) {
    const home = openHome();
    const epic = await findEpic(home.db, args.epic);
    pauseEpic(home.db, epic);
    await reportSteered(
      home,
      epic.id,
      args.json,
      `Paused ${epic.id}; its work is saved. Go on with hekate resume ${epic.id}.`,
    );
  },
});
