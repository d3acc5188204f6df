// The time axis that the timeline and the charts share.

import { DAY, HOUR, MINUTE, SECOND } from "../../system/clock.ts";
import type { ShownEpic } from "../overview.ts";

export type Span = { from: number; to: number };

export function spanOf({ created_at, ended_at }: Pick<ShownEpic, "created_at" | "ended_at">, now: number): Span {
  const from = Date.parse(created_at);
  return { from, to: Math.max(from + SECOND, ended_at ? Date.parse(ended_at) : now) };
}

const STRIDES = [
  ...[1, 2, 5, 10, 15, 30].map((n) => n * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR),
];
const PIXELS_A_TICK = 90;

/** Round offsets from the span's start, as many as have room. */
export function ticksOf({ from, to }: Span, width: number): number[] {
  const least = ((to - from) * PIXELS_A_TICK) / Math.max(width, PIXELS_A_TICK);
  const stride = STRIDES.find((ms) => ms >= least) ?? Math.ceil(least / (2 * DAY)) * 2 * DAY;
  return Array.from({ length: Math.floor((to - from) / stride) + 1 }, (_, index) => index * stride);
}

/** In the user's own zone. */
export const clockTime = (time: number | string) => new Date(time).toTimeString().slice(0, 8);

export const dayAndTime = (time: number | string) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });

export const inLocalTime = (text: string) =>
  text.replace(/(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d) UTC/g, (_, day, time) => dayAndTime(`${day}T${time}Z`));
