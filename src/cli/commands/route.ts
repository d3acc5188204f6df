import { loadConfig } from "../../config/config.ts";
import { complexity, oneOf, whole } from "../../config/values.ts";
import { repositoryAround } from "../../git/repository.ts";
import { providersFor } from "../../providers/repo-access.ts";
import { type Features, featuresOf, loadRoutingHistory, NO_HISTORY } from "../../routing/history.ts";
import { percent, type Route, routeFor } from "../../routing/router.ts";
import { KINDS } from "../../routing/success-model.ts";
import { openIfPresent } from "../../store/database.ts";
import { badInput } from "../../system/errors.ts";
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
  async run(args) {
    const task = {
      complexity: readFlag("complexity", args.complexity, complexity, "5"),
      kind: readFlag("kind", args.kind, oneOf(KINDS), "bugfix"),
    };
    const features = {
      ...featuresOf({ ...task, files: [], description: args.task ?? "" }),
      files: readFlag("files", args.files, whole(0), "3"),
    };
    const config = loadConfig();
    const repository = await repositoryAround(process.cwd());
    const providers = repository ? providersFor(config, repository) : config.providers;
    using db = openIfPresent();
    const route = routeFor(features, providers, db ? loadRoutingHistory(db) : NO_HISTORY);
    if (!route) {
      throw badInput(
        `no provider may take a task of complexity ${features.complexity}`,
        "raise a provider's max_complexity, or add one to the config and to this repository's [repos] entry if it has one",
      );
    }
    report(args.json, documentOf(features, route), textOf(features, route));
  },
});

const rounded = (value: number) => Number(value.toFixed(4));

function documentOf(features: Features, { provider, why, band, trial, forecasts }: Route) {
  return {
    provider: provider.name,
    reason: why,
    band: band.name,
    features,
    trial: trial ? { provider: trial.provider.name, share: rounded(trial.share) } : null,
    candidates: forecasts.map(({ provider, chance, usd, evidence }) => ({
      provider: provider.name,
      chance: rounded(chance),
      cost_usd: rounded(usd),
      first_attempts: evidence,
    })),
  };
}

function textOf({ complexity, kind, tests, files }: Features, { provider, why, trial, forecasts }: Route): string {
  const task = [
    `complexity ${complexity}`,
    kind,
    tests ? "with tests" : "no tests",
    ...(files ? [count(files, "file")] : []),
  ];
  const rows = forecasts.map((one) => [
    one.provider.name,
    one.provider.band?.join("-") ?? "none",
    percent(one.chance),
    dollars(one.usd),
    one.evidence ? count(one.evidence, "first attempt") : "the bands alone",
  ]);
  return [
    `${provider.name}: ${why}`,
    `task: ${task.join(", ")}`,
    "",
    columns([["provider", "band", "chance", "cost to land", "from"], ...rows]),
    ...(trial
      ? ["", `${percent(trial.share)} of such tasks try ${trial.provider.name}, to learn whether it is good enough.`]
      : []),
  ].join("\n");
}
