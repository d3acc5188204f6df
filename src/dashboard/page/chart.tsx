import { useState } from "preact/hooks";
import { formatDuration } from "../../system/clock.ts";
import type { Series } from "../history.ts";
import { useWidth } from "./size.ts";
import { type Span, ticksOf } from "./time.ts";
import { hueOf } from "./words.ts";

type Props = { series: Series[]; span: Span; top: number; format: (value: number) => string; hues: string[] };

const [HEIGHT, LEFT, RIGHT, ABOVE, AXIS] = [140, 46, 14, 8, 20];

const valueAt = ({ points }: Series, time: number) => points.findLast(([at]) => at <= time)?.[1] ?? 0;

/** A line of steps for each provider. The legend gives the values under the pointer, or else the latest. */
export function Chart({ series, span, top, format, hues }: Props) {
  const [frame, width] = useWidth();
  const [pointed, point] = useState<number | undefined>(undefined);
  const plot = Math.max(1, width - LEFT - RIGHT);
  const within = (share: number) => Math.min(1, Math.max(0, share));
  const x = (time: number) => LEFT + within((time - span.from) / (span.to - span.from)) * plot;
  const y = (value: number) => ABOVE + (1 - within(value / top)) * (HEIGHT - ABOVE - AXIS);
  const timeAt = (pixel: number) => span.from + within((pixel - LEFT) / plot) * (span.to - span.from);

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
            <line x1={LEFT} x2={LEFT + plot} />
            <text x={LEFT - 8}>{format(value)}</text>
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
            // Steps too small to make out are drawn as the slope that they stand for.
            const close = x(at) - x(points[index - 1]?.[0] ?? span.from) < plot / 24;
            return close ? `L${x(at)} ${y(value)}` : `H${x(at)}V${y(value)}`;
          });
          const line = `M${LEFT} ${y(0)}${steps.join("")}H${LEFT + plot}`;
          return (
            <g key={`${provider} ${flatRate}`} class={hueOf(hues, provider)}>
              <path class="area" d={`${line}V${y(0)}z`} />
              <path class={flatRate ? "line covered" : "line"} d={line} />
            </g>
          );
        })}
        {pointed !== undefined && <path class="cursor" d={`M${x(pointed)} ${y(0)}V${y(top)}`} />}
      </svg>
      <ul class="legend">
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
