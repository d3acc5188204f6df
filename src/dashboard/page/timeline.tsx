import { useState } from "preact/hooks";
import { formatDuration } from "../../system/clock.ts";
import type { ShownEpic } from "../overview.ts";
import { type Bar, lanesOf, type Move } from "./lanes.ts";
import { useNow } from "./live.ts";
import { Card } from "./marks.tsx";
import { keyOfTask, linkToTask } from "./place.ts";
import { px, useWidth } from "./size.ts";
import { clockTime, spanOf, ticksOf } from "./time.ts";
import { attemptLabel, hueOf } from "./words.ts";

type Props = { epic: ShownEpic; selected: string | undefined; hues: string[] };

const PX = { laneGap: 12, axis: 20, edge: 14, name: 44 };
const MOST_ZOOM = 64;
const MOVES_LISTED = 3;

export function Timeline({ epic, selected, hues }: Props) {
  const [frame, room] = useWidth();
  const [zoom, setZoom] = useState(1);
  const span = spanOf(epic, useNow(!epic.ended_at));
  const { lanes, rows, bars, moves } = lanesOf(epic.tasks, hues, span.to);

  const width = room * zoom;
  const pitch = rows > 14 ? 16 : 24;
  const height = rows * pitch + lanes.length * PX.laneGap + PX.axis;
  const x = (time: number) => PX.edge + ((time - span.from) / (span.to - span.from)) * (width - 2 * PX.edge);
  const y = (row: number) => row * pitch + (lanes.findLastIndex(({ firstRow }) => firstRow <= row) + 0.5) * PX.laneGap;

  const zoomer = (
    <span class="zoom">
      <button type="button" aria-label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)}>
        −
      </button>
      <button type="button" aria-label="Zoom in" disabled={zoom === MOST_ZOOM} onClick={() => setZoom(zoom * 2)}>
        +
      </button>
    </span>
  );
  return (
    <Card title="Attempts by provider" aside={bars.length > 0 && [<Moves key="moves" moves={moves} />, zoomer]}>
      {bars.length === 0 && <p class="nothing">No agent has started yet.</p>}
      <div class="timeline" hidden={bars.length === 0}>
        <ul>
          {lanes.map(({ provider, rows }) => (
            <li key={provider} style={px({ height: rows * pitch + PX.laneGap })}>
              <span class={`provider ${hueOf(hues, provider)}`}>{provider}</span>
            </li>
          ))}
        </ul>
        <div class="track" ref={frame} tabIndex={zoom > 1 ? 0 : -1}>
          <div style={px({ width, height })}>
            <svg width={width} height={height} aria-hidden="true">
              {ticksOf(span, width).map((offset) => (
                <g key={offset} class="tick" transform={`translate(${x(span.from + offset)})`}>
                  <line y2={height - PX.axis} />
                  <text y={height - 4}>{formatDuration(offset)}</text>
                </g>
              ))}
              {lanes.map(({ provider, firstRow, rows }) => (
                <path key={provider} class="rule" d={`M0 ${y(firstRow) + rows * pitch + PX.laneGap / 2}H${width}`} />
              ))}
            </svg>
            {bars.map((bar) => {
              const { tone, word } = attemptLabel(bar.attempt);
              const length = Math.max(3, x(bar.to) - x(bar.from) - 1);
              const name = keyOfTask(bar.task);
              const box = { left: x(bar.from), top: y(bar.row) + 2, width: length, height: pitch - 4 };
              return (
                <a
                  key={`${bar.task} ${bar.from}`}
                  href={linkToTask(bar.task)}
                  tabIndex={-1}
                  class={`attempt ${hueOf(hues, bar.attempt.provider)} ${tone}`}
                  aria-current={bar.task === selected}
                  title={describe(bar)}
                  style={px({ ...box, lineHeight: pitch - 5 })}
                >
                  {length > PX.name && (tone === "good" || tone === "busy" ? name : `${name} · ${word}`)}
                </a>
              );
            })}
            <svg width={width} height={height} aria-hidden="true">
              <marker id="joins" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4" orient="auto">
                <path d="M0 0 8 4 0 8z" />
              </marker>
              {moves.map(({ left, joined, failover }) => {
                const x1 = x(left.to);
                const y1 = y(left.row) + pitch / 2;
                const x2 = x(joined.from);
                const y2 = y(joined.row) + pitch / 2;
                const path = `M${x1} ${y1}C${x1 + 26} ${y1} ${x2 - 34} ${y2} ${x2 - 1} ${y2}`;
                return <path key={`${left.task} ${left.from}`} class={failover ? "move failover" : "move"} d={path} />;
              })}
            </svg>
          </div>
        </div>
      </div>
    </Card>
  );
}

function describe({ task, attempt, from, to }: Bar): string {
  const heading = `${keyOfTask(task)} on ${attempt.provider}: ${attemptLabel(attempt).word}`;
  return `${heading}\n${clockTime(from)}, for ${formatDuration(to - from)}\n${attempt.detail}`.trim();
}

/** The arrows in words, the latest few. */
function Moves({ moves }: { moves: Move[] }) {
  const [all, showAll] = useState(false);
  return (
    <ul class="moves wrap">
      {moves.length > MOVES_LISTED && (
        <li>
          <button type="button" aria-expanded={all} onClick={() => showAll(!all)}>
            {moves.length - MOVES_LISTED} earlier
          </button>
        </li>
      )}
      {moves.slice(all ? 0 : -MOVES_LISTED).map(({ left, joined, failover }) => (
        <li key={`${left.task} ${left.from}`}>
          <a href={linkToTask(left.task)} class={failover ? "person" : "idle"}>
            {failover ? <b class="failover">Failover</b> : <b>Moved</b>} {keyOfTask(left.task)}: {left.attempt.provider}{" "}
            ({attemptLabel(left.attempt).word}) → {joined.attempt.provider}
          </a>
        </li>
      ))}
    </ul>
  );
}
