import { explainRoute } from "../../actions/providers.ts";
import type { Config } from "../../config/config.ts";
import { complexity, oneOf, whole } from "../../config/values.ts";
import { percent } from "../../routing/router.ts";
import { KINDS } from "../../routing/success-model.ts";
import { count, dollars } from "../../system/text.ts";
import { readFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";

export default command({
  summary: "Explain which provider a task would go to first, and why",
  examples: [
    'hekate route --complexity 5 "add a token store"',
    'hekate route --complexity 7 --kind refactor --files 6 "split the parser" --json',
  ],
  args: {
    task: { type: "positional", required: false, valueHint: '"<task>"', description: "The task's description" },
    complexity: { type: "string", required: true, valueHint: "N", description: "From 1 to 10" },
    kind: { type: "string", default: "feature", description: `One of ${KINDS.join(", ")}` },
    files: { type: "string", default: "0", valueHint: "N", description: "How many files it changes" },
    ...jsonFlag,
  },
  async run(args, context) {
    const route = await explainRoute(context, {
      description: args.task,
      complexity: readFlag("complexity", args.complexity, complexity, "5"),
      kind: readFlag("kind", args.kind, oneOf(KINDS), "bugfix"),
      files: readFlag("files", args.files, whole(0), "3"),
    });
    report(args.json, route, textOf(route, context.config));
  },
});

function textOf(route: Awaited<ReturnType<typeof explainRoute>>, { providers }: Config): string {
  const { provider, reason, features, trial, candidates } = route;
  const { complexity, kind, tests, files } = features;
  const task = [
    `complexity ${complexity}`,
    kind,
    tests ? "with tests" : "no tests",
    ...(files ? [count(files, "file")] : []),
  ];
  const rows = candidates.map((one) => [
    one.provider,
    providers.find(({ name }) => name === one.provider)?.band?.join("-") ?? "none",
    percent(one.chance),
    dollars(one.cost_usd),
    one.first_attempts ? count(one.first_attempts, "first attempt") : "the bands alone",
  ]);
  return [
    `${provider}: ${reason}`,
    `task: ${task.join(", ")}`,
    "",
    columns([["provider", "band", "chance", "cost to land", "from"], ...rows]),
    ...(trial
      ? ["", `${percent(trial.share)} of such tasks try ${trial.provider}, to learn whether it is good enough.`]
      : []),
  ].join("\n");
}
