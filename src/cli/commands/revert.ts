import { revert } from "../../actions/revert.ts";
import { detachFlag, taskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportLanding } from "../view/landed.ts";

export default command({
  summary: "Take one landed task out of its epic, through the check",
  examples: ["hekate revert oauth.routes"],
  args: { ...taskArgument, ...detachFlag, ...jsonFlag },
  run: async (args, context) => reportLanding(await revert(context, { task: args.task, detach: args.detach }), args),
});
