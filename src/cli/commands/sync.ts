import { sync } from "../../actions/sync.ts";
import { detachFlag, epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";
import { reportLanding } from "../view/landed.ts";

export default command({
  summary: "Bring the base branch's newer commits into an epic, through its check",
  examples: ["hekate sync oauth", "hekate sync --from origin/main"],
  args: {
    ...epicArgument,
    from: { type: "string", valueHint: "REF", description: "Merge this in place of the base branch" },
    ...detachFlag,
    ...jsonFlag,
  },
  async run({ epic, from, detach, json }, context) {
    const synced = await sync(context, { epic, from, detach });
    if (synced.tasks.length > 0) return reportLanding(synced, { detach, json });
    return report(json, synced.epic, `${synced.epic.id} is up to date with ${synced.base}.`);
  },
});
