import { revise } from "../../actions/extend.ts";
import { EXIT } from "../../system/errors.ts";
import { detachFlag, epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";

export default command({
  summary: "Have the planner change the tasks that have not started, or split one that is too hard",
  examples: ['hekate revise oauth "keep sessions in Redis, not in memory"', "hekate revise oauth --split tokens"],
  args: {
    ...epicArgument,
    change: { type: "positional", required: false, valueHint: '"<change>"', description: "What should be different" },
    split: { type: "string", valueHint: "TASK", description: "Split this task for the providers that are not out" },
    ...detachFlag,
    ...jsonFlag,
  },
  async run({ epic: id, change, split, detach, json }, context) {
    const { epic, news } = await revise(context, { epic: id, change, split, detach });
    report(json, epic, news ?? `The change is noted, and waits for the planner. See hekate status ${epic.id}.`);
    return news === undefined && !detach ? EXIT.needsPerson : EXIT.done;
  },
});
