import { gapsInCheck, remarksOn } from "../../reporting/report-remarks.ts";
import type { EpicView } from "../../reporting/status.ts";
import { formatDuration } from "../../system/clock.ts";
import { dollars } from "../../system/text.ts";
import { useNow } from "./live.ts";
import { Pill } from "./marks.tsx";
import { spanOf } from "./time.ts";
import { epicLabel, STAGES, type Tone } from "./words.ts";

const PARTS: [Tone, string][] = [
  ["good", "landed"],
  ["skipped", "skipped"],
  ["busy", "in progress"],
  ["person", "waiting for you"],
  ["bad", "failed"],
  ["idle", "to do"],
];

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

export function Summary({ epic }: { epic: EpicView }) {
  const now = useNow(!epic.ended_at);
  const { from, to } = spanOf(epic, now);
  const byTone = Map.groupBy(epic.tasks, ({ stage }) => STAGES[stage].tone);
  const parts = PARTS.map(([tone, word]) => ({ tone, word, n: byTone.get(tone)?.length ?? 0 })).filter(({ n }) => n);
  const { input, cached, output } = epic.tokens;
  const budget = epic.budget_usd === null ? "" : `of ${dollars(epic.budget_usd)}`;
  const remarks = [...gapsInCheck(epic), ...remarksOn(epic)];
  const wait = epic.waits_until && `next step in ${formatDuration(Date.parse(epic.waits_until) - now)}`;

  return (
    <section class="summary wrap" aria-label="Summary">
      <div class="heading wrap">
        <h1>{epic.title}</h1>
        <Pill {...epicLabel(epic)} />
        <p>
          <code>{epic.branch}</code> in {epic.repo.split("/").at(-1)}
          {[epic.reason, wait].map((words) => words && ` · ${words}`)}
        </p>
      </div>
      <dl class="figures wrap">
        <Figure name="Landed" note={`of ${epic.tasks.length}`} value={String(byTone.get("good")?.length ?? 0)} />
        <Figure name="Time" value={formatDuration(to - from)} />
        <Figure name="Tokens" value={compact(input + cached + output)} />
        <Figure name={epic.cost_estimated ? "Estimated cost" : "Cost"} value={dollars(epic.cost_usd)} note={budget} />
        <Figure name="On Claude's API" value={dollars(epic.claude_api_usd)} />
      </dl>
      <div class="progress" aria-hidden="true">
        {parts.map(({ tone, n }) => (
          <span key={tone} class={tone} style={{ flexGrow: n }} />
        ))}
      </div>
      <ul class="legend wrap">
        {parts.map(({ tone, word, n }) => (
          <li key={tone} class={tone}>
            {n} {word}
          </li>
        ))}
      </ul>
      {remarks.length > 0 && (
        <details class="remarks" open={remarks.length <= 3}>
          <summary>Needs a look ({remarks.length})</summary>
          <ul>
            {remarks.map(({ text }) => (
              <li key={text}>{text.replaceAll("`", "")}</li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

const Figure = ({ name, value, note }: { name: string; value: string; note?: string }) => (
  <div>
    <dt>{name}</dt>
    <dd>
      {value} {note && <small>{note}</small>}
    </dd>
  </div>
);
