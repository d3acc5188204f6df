import * as v from "valibot";
import { add } from "../../actions/extend.ts";
import { complexity } from "../../config/values.ts";
import { TASK_KINDS } from "../../tasks/plan.ts";
import { epicArgument, readFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

const STARTS_AFTER: Record<string, string> = {
  paused: "It starts after hekate resume",
  proposed: "It starts after hekate approve",
};

export default command({
  summary: "Add one task to a running or finished epic",
  examples: ['hekate add oauth "log each failed login"', 'hekate add "document the routes" --after routes --kind docs'],
  args: {
    ...epicArgument,
    task: { type: "positional", required: false, valueHint: '"<task>"', description: "What to do" },
    after: { type: "string", valueHint: "TASK", description: "Start after these tasks, separated by commas" },
    complexity: { type: "string", valueHint: "N", description: "From 1 to 10; by default 5" },
    kind: {
      type: "enum",
      options: [...TASK_KINDS],
      default: "feature",
      description: "The kind of work; by default feature",
    },
    ...jsonFlag,
  },
  async run(args, context) {
    const { id, remarks, epic } = await add(context, {
      epic: args.epic,
      text: args.task,
      after: args.after?.split(","),
      complexity: readFlag("complexity", args.complexity, v.optional(complexity), "3"),
      kind: args.kind,
    });
    for (const remark of remarks) narrate.warn(remark);
    report(args.json, epic, `Added ${id}. ${STARTS_AFTER[epic.status] ?? "Follow it with hekate wait"} ${epic.id}.`);
  },
});
