import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { plan as draft } from "../../actions/plan.ts";
import { planText } from "../../planning/plan-file.ts";
import { badInput } from "../../system/errors.ts";
import { count, shellQuote } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, printJson } from "../output.ts";

const canWrite = (path: string) =>
  path && existsSync(dirname(path)) && !statSync(path, { throwIfNoEntry: false })?.isDirectory();

export default command({
  summary: "Plan an epic without running it",
  examples: ['hekate plan "add OAuth login" --out plan.yaml'],
  args: {
    epic: { type: "positional", required: true, valueHint: '"<epic>"', description: "What to build" },
    out: { type: "string", valueHint: "FILE", description: "Write the plan here, as JSON or YAML by its extension" },
    ...jsonFlag,
  },
  async run({ epic, out, json }, context) {
    // Checked now, before the planner has been paid.
    if (out !== undefined && !canWrite(out))
      throw badInput(`cannot write the plan to ${out}`, "name a file in a folder that exists");
    const { plan, estimate } = await draft(context, { request: epic });
    narrate.log(estimate);
    if (out) {
      writeFileSync(out, planText(plan, out));
      narrate.log(`Wrote ${count(plan.tasks.length, "task")}. Run them with: hekate run --plan ${shellQuote(out)}`);
    }
    if (!out || json) printJson(plan);
  },
});
