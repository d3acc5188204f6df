import { listProviders } from "../../actions/providers.ts";
import { formatDuration, formatTime } from "../../system/clock.ts";
import { EXIT } from "../../system/errors.ts";
import { dollars } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";
import { recoversWithTime } from "../view/status.ts";

export default command({
  summary: "Show each provider's state, quota, record and spend",
  examples: ["hekate providers", "hekate providers --test"],
  args: { test: { type: "boolean", description: "Make one tiny request to each, through Claude Code" }, ...jsonFlag },
  async run({ test, json }, context) {
    const providers = await listProviders(context, { test });
    report(json, { providers }, textOf(providers));
    return providers.some((provider) => provider.test?.ok === false) ? EXIT.failed : EXIT.done;
  },
});

function textOf(providers: Awaited<ReturnType<typeof listProviders>>): string {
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
      resets_at && recoversWithTime(state) && `resets at ${formatTime(Date.parse(resets_at))}`,
      balance && `balance ${balance}`,
    ].filter(Boolean);
    return said.length > 0 ? `${name}: ${said.join("; ")}` : [];
  });
  const heading = ["PROVIDER", "STATE", "SLOTS", "QUOTA", "FIRST ATTEMPT", "MEAN TIME", "SPENT", "FLAT RATE"];
  return [columns([heading, ...rows]), remarks.join("\n")].join("\n\n").trimEnd();
}
