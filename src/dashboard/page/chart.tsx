import { useState } from "preact/hooks";
import { formatDuration } from "../../system/clock.ts";
import type { Series } from "../history.ts";
import { useWidth } from "./size.ts";
import { type Span, ticksOf } from "./time.ts";
import { hueOf } from "./words.ts";

type Props = { series: Series[]; span: Span; top: number; format: (value: number) => string; hues: string[] };

const HEIGHT = 140;
const MARGIN = { left: 46, right: 14, top: 8, bottom: 20 };

const valueAt = ({ points }: Series, time: number) => points.findLast(([at]) => at <= time)?.[1] ?? 0;

/** A line of steps for each provider. The legend gives the values under the pointer, or else the latest. */
export function Chart({ series, span, top, format, hues }: Props) {
  const [frame, width] = useWidth();
  const [pointed, point] = useState<number | undefined>(undefined);
  const plot = Math.max(1, width - MARGIN.left - MARGIN.right);
  const within = (share: number) => Math.min(1, Math.max(0, share));
  const x = (time: number) => MARGIN.left + within((time - span.from) / (span.to - span.from)) * plot;
  const y = (value: number) => MARGIN.top + (1 - within(value / top)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const timeAt = (pixel: number) => span.from + within((pixel - MARGIN.left) / plot) * (span.to - span.from);

  return (
    <div class="chart" ref={frame}>
      <svg
        width={width}
        height={HEIGHT}
        aria-hidden="true"
        onPointerMove={({ clientX, currentTarget }) => point(timeAt(clientX - currentTarget.getBoundingClientRect().x))}
        onPointerLeave={() => point(undefined)}
      >
        {[0, top / 2, top].map((value) => (
          <g key={value} class="level" transform={`translate(0 ${y(value)})`}>
            <line x1={MARGIN.left} x2={MARGIN.left + plot} />
            <text x={MARGIN.left - 8}>{format(value)}</text>
          </g>
        ))}
        {ticksOf(span, plot * 1.4).map((offset) => (
          <g key={offset} class="tick">
            <text x={x(span.from + offset)} y={HEIGHT - 4}>
              {formatDuration(offset)}
            </text>
          </g>
        ))}
        {series.map(({ provider, flatRate, points }) => {
          const steps = points.map(([at, value], index) => {
            // Steps too small to see are drawn as a slope.
            const close = x(at) - x(points[index - 1]?.[0] ?? span.from) < plot / 24;
            return close ? `L${x(at)} ${y(value)}` : `H${x(at)}V${y(value)}`;
          });
          const line = `M${MARGIN.left} ${y(0)}${steps.join("")}H${MARGIN.left + plot}`;
          return (
            <g key={`${provider} ${flatRate}`} class={hueOf(hues, provider)}>
              <path class="area" d={`${line}V${y(0)}z`} />
              <path class={flatRate ? "line covered" : "line"} d={line} />
            </g>
          );
        })}
        {pointed !== undefined && <path class="cursor" d={`M${x(pointed)} ${y(0)}V${y(top)}`} />}
      </svg>
      <ul class="legend wrap">
        {series.map((each) => (
          <li key={`${each.provider} ${each.flatRate}`} class={hueOf(hues, each.provider)}>
            {each.provider} <b>{format(valueAt(each, pointed ?? span.to))}</b>
            {each.flatRate && " on its plan"}
          </li>
        ))}
      </ul>
    </div>
  );
}
