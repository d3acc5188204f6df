import { formatDuration } from "../../system/clock.ts";
import { dollars } from "../../system/text.ts";
import type { Overview, ShownEpic } from "../overview.ts";
import { Chart } from "./chart.tsx";
import { useNow } from "./live.ts";
import { Card, Pill } from "./marks.tsx";
import { spanOf } from "./time.ts";
import { hueOf, TROUBLES } from "./words.ts";

type Props = { epic: ShownEpic; overview: Overview };

/** Rounds up to an amount whose half is also round, for the axis labels. */
function roundUp(usd: number): number {
  const unit = 10 ** Math.floor(Math.log10(usd));
  return ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= usd) ?? 10) * unit;
}

export function Spending({ epic, overview: { cost, quota, hues } }: Props) {
  const span = spanOf(epic, useNow(!epic.ended_at));
  const most = Math.max(0.02, ...cost.map(({ points }) => points.at(-1)?.[1] ?? 0));
  return (
    <>
      <Card title="Cost">
        {cost.length === 0 ? (
          <p class="nothing">Nothing has been spent yet.</p>
        ) : (
          <Chart series={cost} span={span} top={roundUp(most)} format={dollars} hues={hues} />
        )}
      </Card>
      <Card title="Quota used">
        {quota.length === 0 ? (
          <p class="nothing">
            No provider has a <code>quota</code> in the config.
          </p>
        ) : (
          <Chart series={quota} span={span} top={1} format={(share) => `${Math.round(share * 100)}%`} hues={hues} />
        )}
      </Card>
    </>
  );
}

export function Providers({ providers, hues }: Pick<Overview, "providers" | "hues">) {
  const now = useNow(providers.some(({ resets_at }) => resets_at));
  return (
    <Card title="Providers now">
      <ul class="providers">
        {providers.map(({ name, model, state, reason, running, slots, used, limit, share, resets_at }) => (
          <li key={name} class={hueOf(hues, name)} title={reason || model}>
            <p class="wrap">
              <b class="provider">{name}</b>
              {state === "ready" ? (
                <small>
                  {running} of {slots} agents
                </small>
              ) : (
                <Pill {...TROUBLES[state as keyof typeof TROUBLES]} />
              )}
            </p>
            <p class="wrap">
              {used !== null && limit !== null && <progress aria-label={`Quota of ${name}`} value={used} max={limit} />}
              <small>
                {share}
                {resets_at &&
                  ` · ${state === "ready" ? "resets" : "back"} in ${formatDuration(Date.parse(resets_at) - now)}`}
              </small>
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
