import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { follow } from "../follow.ts";

export default command({
  summary: "Follow an epic until it can go no further without you",
  examples: ["hekate wait oauth", "hekate wait --json"],
  args: { ...epicArgument, ...jsonFlag },
  run: ({ epic, json }, context) => follow(context, epic, json),
});
