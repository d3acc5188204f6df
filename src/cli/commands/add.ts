import * as v from "valibot";
import { openHome } from "../../actions/context.ts";
import { complexity } from "../../config/values.ts";
import { addTask } from "../../planning/extend-epic.ts";
import { rootMentions } from "../../planning/mentions.ts";
import { TASK_KINDS } from "../../tasks/plan.ts";
import { epicArgument, readFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { epicAndText, taskOf } from "../epic-and-text.ts";
import { narrate } from "../output.ts";
import { reportSteered } from "../view/steered.ts";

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
  async run(args) {
    const level = readFlag("complexity", args.complexity, v.optional(complexity), "3");
    const home = openHome();
    const { db, config } = home;
    const [epic, typed] = await epicAndText(db, args.epic, args.task);
    const after = await Promise.all((args.after?.split(",") ?? []).map((name) => taskOf(db, epic, name.trim())));
    const text = rootMentions(typed, process.cwd(), epic.repo);
    const { task, remarks } = await addTask(db, config, epic, {
      text,
      after,
      complexity: level,
      kind: args.kind,
    });
    for (const remark of remarks) narrate.warn(remark);
    const next = { paused: "It starts after hekate resume", proposed: "It starts after hekate approve" };
    const how =
      epic.status === "paused" || epic.status === "proposed" ? next[epic.status] : "Follow it with hekate wait";
    await reportSteered(home, epic.id, args.json, `Added ${task.id}. ${how} ${epic.id}.`);
  },
});
