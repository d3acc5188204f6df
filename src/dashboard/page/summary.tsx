import { formatDuration } from "../../system/clock.ts";
import { dollars } from "../../system/text.ts";
import type { Branch } from "../epics.ts";
import type { ShownEpic } from "../overview.ts";
import { useNow } from "./live.ts";
import { Pill } from "./marks.tsx";
import { dayAndTime, spanOf } from "./time.ts";
import { epicLabel, folderOf, STAGES, type Tone } from "./words.ts";

const PARTS: [Tone, string][] = [
  ["good", "landed"],
  ["skipped", "not done"],
  ["busy", "in progress"],
  ["person", "waiting for you"],
  ["bad", "failed"],
  ["idle", "to do"],
];

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

function whereabouts({ branch, repo }: ShownEpic, state: Branch["state"] = "open") {
  if (state === "gone") return `Its repository, ${repo}, is gone`;
  if (state === "cleaned") return `Cleaned: its branch is no longer in ${folderOf(repo)}`;
  return [<code key="branch">{branch}</code>, ` in ${folderOf(repo)}`, state === "merged" && " · merged"];
}

function machineOf({ remote }: ShownEpic): string {
  if (!remote) return "";
  if (remote.out_of_reach_since)
    return `on ${remote.worker}, out of reach since ${dayAndTime(remote.out_of_reach_since)}`;
  return remote.taken ? `on ${remote.worker}` : "";
}

export function Summary({ epic, branch }: { epic: ShownEpic; branch: Branch | undefined }) {
  const now = useNow(!epic.ended_at);
  const { from, to } = spanOf(epic, now);
  const byTone = Map.groupBy(epic.tasks, ({ stage }) => STAGES[stage].tone);
  const parts = PARTS.map(([tone, word]) => ({ tone, word, n: byTone.get(tone)?.length ?? 0 })).filter(({ n }) => n);
  const { input, cached, output } = epic.tokens;
  const budget = epic.budget_usd === null ? "" : `of ${dollars(epic.budget_usd)}`;
  const wait = epic.waits_until && `next step in ${formatDuration(Date.parse(epic.waits_until) - now)}`;

  return (
    <section class="summary wrap" aria-label="Summary">
      <div class="heading wrap">
        <h1>{epic.title}</h1>
        <Pill {...epicLabel(epic)} />
        <p>
          {whereabouts(epic, branch?.state)}
          {[machineOf(epic), epic.reason, wait].map((words) => words && ` · ${words}`)}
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
