import { type Home, openHome } from "../../actions/context.ts";
import { probeProvider } from "../../agents/probe.ts";
import type { Provider } from "../../config/providers.ts";
import { refreshBalance } from "../../providers/balance.ts";
import { missingKey } from "../../providers/keys.ts";
import { spendOf } from "../../providers/usage.ts";
import { syncShared } from "../../redis/sync.ts";
import { costView, providerView } from "../../reporting/status.ts";
import { loadRoutingHistory, type RoutingHistory, summaryOf } from "../../routing/history.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import { formatDuration, formatTime } from "../../system/clock.ts";
import { EXIT } from "../../system/errors.ts";
import { dollars } from "../../system/text.ts";
import { allWorkers } from "../../tasks/workers.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";
import { mendsWithTime } from "../view/status.ts";

export default command({
  summary: "Show each provider's state, quota, record and spend",
  examples: ["hekate providers", "hekate providers --test"],
  args: { test: { type: "boolean", description: "Make one tiny request to each, through Claude Code" }, ...jsonFlag },
  async run({ test, json }) {
    const home = openHome();
    const { db, config } = home;
    await syncShared(db, config.redis.url);
    const experience = loadRoutingHistory(db);
    const providers = await Promise.all(
      config.providers.map((provider) => inspect(home, provider, experience, test ?? false)),
    );
    // A provider that turns out to work again may have tasks waiting for it.
    await reconcile(db, config);
    report(json, { providers }, textOf(providers));
    return providers.some((provider) => provider.test?.ok === false) ? EXIT.failed : EXIT.done;
  },
});

async function inspect({ db, config }: Home, provider: Provider, experience: RoutingHistory, test: boolean) {
  const result = test ? await probeProvider(db, config, provider) : null;
  const balance = (await refreshBalance(db, provider)) ?? null;
  const { attempts, successRate, meanDurationMs } = summaryOf(experience, provider.name);
  return {
    ...providerView(db, provider, allWorkers(db)),
    complexity: provider.band ?? null,
    max_complexity: provider.maxComplexity,
    missing_key: missingKey(provider) ?? null,
    balance,
    attempts,
    success_rate: successRate,
    mean_duration_ms: meanDurationMs,
    ...costView(spendOf(db, "provider", provider.name)),
    test: result,
  };
}

function textOf(providers: Awaited<ReturnType<typeof inspect>>[]): string {
  const rows = providers.map((each) => [
    each.name,
    each.missing_key ? "no key" : each.state.replace("_", " "),
    `${each.running}/${each.slots}`,
    each.limit === null ? "-" : `${Number(each.used?.toFixed(2))}/${each.limit} ${each.unit}`,
    each.success_rate === null ? "-" : `${Math.round(each.success_rate * 100)}%`,
    each.mean_duration_ms === null ? "-" : formatDuration(each.mean_duration_ms),
    dollars(each.cost_usd),
    each.flat_rate_usd > 0 ? dollars(each.flat_rate_usd) : "-",
  ]);
  const remarks = providers.flatMap(({ name, state, missing_key, reason, resets_at, balance, test }) => {
    if (missing_key) return missing_key;
    const said = [
      test ? test.detail : reason,
      resets_at && mendsWithTime(state) && `resets at ${formatTime(Date.parse(resets_at))}`,
      balance && `balance ${balance}`,
    ].filter(Boolean);
    return said.length > 0 ? `${name}: ${said.join("; ")}` : [];
  });
  const heading = ["PROVIDER", "STATE", "SLOTS", "QUOTA", "FIRST ATTEMPT", "MEAN TIME", "SPENT", "FLAT RATE"];
  return [columns([heading, ...rows]), remarks.join("\n")].join("\n\n").trimEnd();
}
