// What `[providers.<name>]` may say.

import * as v from "valibot";
import { choosesProvider } from "../system/credentials.ts";
import { CLOUDS, DIALECTS, type Price, RUNTIME_NAMES } from "./presets.ts";
import { complexity, duration, filled, flag, number, oneOf, share, table, url, variableName, whole } from "./values.ts";

export const priceSchema = v.pipe(
  table({ input: number(0), cached: v.optional(number(0)), output: number(0) }),
  v.transform(({ input, cached, output }): Price => ({ input, cached: cached ?? input, output })),
);

const quotaSchema = table({
  limit: number(0),
  unit: v.optional(oneOf(["prompts", "requests", "tokens", "usd"]), "prompts"),
  window: v.optional(duration, "5h"),
});

const BAND_RULE = "must be the lowest and the highest complexity, such as [5, 7]";

const rangeOf = (text: string) => text.split("-").map(Number);

/** Gives each model with the top of its range, weakest first. */
const modelsSchema = v.pipe(
  v.record(
    v.pipe(v.string(), v.regex(/^(10|[1-9])(-(10|[1-9]))?$/, 'must be a complexity or a range, such as "4-7"')),
    filled,
  ),
  v.transform((given) => Object.entries(given).map(([range, model]) => ({ model, range: rangeOf(range) }))),
  v.sortItems((a, b) => (a.range[0] ?? 0) - (b.range[0] ?? 0)),
  v.check(
    (rungs) =>
      rungs.length > 0 &&
      rungs.every(
        ({ range: [low = 0, high = low] }, at) => low <= high && low === (rungs[at - 1]?.range.at(-1) ?? 0) + 1,
      ),
    'must cover the complexities from 1 with no gap or overlap, as { "1-3" = "haiku", "4-10" = "sonnet" } does',
  ),
  v.mapItems(({ model, range }): [string, number] => [model, range.at(-1) ?? 0]),
);

export const providerSchema = table({
  runtime: v.optional(oneOf(RUNTIME_NAMES)),
  base_url: v.optional(url("http", "https")),
  auth: v.optional(oneOf(["login", "key", "none", ...CLOUDS])),
  key_env: v.optional(variableName),
  key_command: v.optional(filled),
  model: v.optional(filled),
  models: v.optional(modelsSchema),
  small_model: v.optional(filled),
  context: v.optional(whole(10_000)),
  complexity: v.optional(
    v.pipe(
      v.strictTuple([complexity, complexity], BAND_RULE),
      v.check(([low, high]) => low <= high, BAND_RULE),
    ),
  ),
  max_complexity: v.optional(complexity),
  slots: v.optional(whole(1)),
  quota: v.optional(quotaSchema),
  price: v.optional(priceSchema),
  flat_rate: v.optional(flag),
  reserve: v.optional(share),
  weekly_reserve: v.optional(share),
  overage: v.optional(flag),
  dialect: v.optional(oneOf(DIALECTS)),
  env: v.optional(
    v.record(
      v.pipe(
        variableName,
        v.check((name) => !choosesProvider(name), "is set by base_url, auth, model and the key, and not in env"),
      ),
      v.pipe(v.union([v.string(), v.number(), v.boolean()], "must be text"), v.transform(String)),
    ),
  ),
});
export type ProviderTable = v.InferOutput<typeof providerSchema>;
