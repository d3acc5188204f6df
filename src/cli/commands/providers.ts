import { explainRoute, listProviders } from "../../actions/providers.ts";
import type { Config } from "../../config/config.ts";
import { complexity, oneOf, whole } from "../../config/values.ts";
import { percent } from "../../routing/router.ts";
import { KINDS } from "../../routing/success-model.ts";
import { formatDuration, formatTime } from "../../system/clock.ts";
import { EXIT } from "../../system/errors.ts";
import { count, dollars, paragraphs } from "../../system/text.ts";
import { readFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";
import { recoversWithTime } from "../view/status.ts";

export const providersCommand = command({
  summary: "Show each provider's state, quota, record and spend",
  examples: ["hekate providers", "hekate providers --test"],
  args: { test: { type: "boolean", description: "Make one tiny request to each, through Claude Code" }, ...jsonFlag },
  async run({ test, json }, context) {
    const providers = await listProviders(context, { test });
    report(json, { providers }, providersText(providers));
    return providers.some((provider) => provider.test?.ok === false) ? EXIT.failed : EXIT.done;
  },
});

function providersText(providers: Awaited<ReturnType<typeof listProviders>>): string {
  const rows = providers.map((each) => [
    each.name,
    each.missing_key ? "no key" : each.state.replace("_", " "),
    `${each.running}/${each.slots}`,
    each.limit === null ? "-" : `${Number(each.used?.toFixed(2))}/${each.limit} ${each.unit}`,
    each.success_rate === null ? "-" : percent(each.success_rate),
    each.mean_duration_ms === null ? "-" : formatDuration(each.mean_duration_ms),
    dollars(each.cost_usd),
    each.flat_rate_usd > 0 ? dollars(each.flat_rate_usd) : "-",
  ]);
  const remarks = providers.flatMap(({ name, state, missing_key, reason, resets_at, balance, test, models_out }) => {
    if (missing_key) return missing_key;
    const said = [
      test ? test.detail : reason,
      resets_at && recoversWithTime(state) && `resets at ${formatTime(Date.parse(resets_at))}`,
      balance && `balance ${balance}`,
      ...models_out.map((outage) => `${outage.model} is out (${outage.reason})`),
    ].filter(Boolean);
    return said.length > 0 ? `${name}: ${said.join("; ")}` : [];
  });
  const heading = ["PROVIDER", "STATE", "SLOTS", "QUOTA", "FIRST ATTEMPT", "MEAN TIME", "SPENT", "FLAT RATE"];
  return paragraphs(columns([heading, ...rows]), remarks.join("\n")).trimEnd();
}

export const routeCommand = command({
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
    report(args.json, route, routeText(route, context.config));
  },
});

function routeText(route: Awaited<ReturnType<typeof explainRoute>>, { providers }: Config): string {
  const { provider, reason, features, trial, candidates } = route;
  const { complexity, kind, tests, files } = features;
  const task = [`complexity ${complexity}`, kind, tests ? "with tests" : "no tests"];
  if (files) task.push(count(files, "file"));
  const rows = candidates.map((one) => [
    one.provider,
    one.model,
    providers.find(({ name }) => name === one.provider)?.band?.join("-") ?? "none",
    percent(one.chance),
    dollars(one.cost_usd),
    one.first_attempts ? count(one.first_attempts, "first attempt") : "the bands alone",
  ]);
  return paragraphs(
    `${provider}: ${reason}\ntask: ${task.join(", ")}`,
    columns([["provider", "model", "band", "chance", "cost to land", "from"], ...rows]),
    trial && `${percent(trial.share)} of such tasks try ${trial.provider}, to learn whether it is good enough.`,
  );
}
