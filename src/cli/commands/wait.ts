import { openHome } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { follow } from "../follow.ts";

export default command({
  summary: "Follow an epic until it can go no further without you",
  examples: ["hekate wait oauth", "hekate wait --json"],
  args: { ...epicArgument, ...jsonFlag },
  async run(args) {
    const home = openHome();
    return follow(home, (await findEpic(home.db, args.epic)).id, args.json);
  },
});
