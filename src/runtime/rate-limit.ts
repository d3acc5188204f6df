import { HOUR } from "../system/clock.ts";

/** A subscription's own report on its limits. Times are in milliseconds since the epoch. */
export type RateLimit = {
  /** `utilization` is from 0 to 1. A window with a `model` counts only that model's use. */
  windows: { utilization: number; resetsAt: number; weekly: boolean; model?: string | undefined }[];
  status: "allowed" | "overage" | "rejected";
  resetsAt: number | undefined;
  /** The status is that of this model's own limit. */
  model?: string | undefined;
};

/** For a window with no name: one that ends in over five hours must be the weekly one. */
export const endsLate = (resetsAt: number) => resetsAt - Date.now() > 5.25 * HOUR;
