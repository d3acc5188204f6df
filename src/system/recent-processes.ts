// Every worker looks at the processes at each heartbeat. Where that takes a `ps`, they share one listing a second.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { environment } from "./environment.ts";
import { orUndefined } from "./errors.ts";
import { parseJson, readIfPresent, writeAtomically } from "./files.ts";
import { tryLock } from "./lock.ts";
import type { ProcessInfo } from "./platform.ts";
import { allProcesses, hasProc, processInfo } from "./platform.ts";

const FRESH_MS = 1000;

const listingSchema = v.object({
  at: v.number(),
  processes: v.array(
    v.object({
      pid: v.number(),
      parent: v.number(),
      group: v.number(),
      started: v.string(),
      startedAt: v.number(),
      stopped: v.boolean(),
      memoryBytes: v.number(),
    }),
  ),
});
export type Listing = { at: number; processes: ProcessInfo[] };

export const listNow = (): Listing => ({ at: Date.now(), processes: allProcesses() });

let latest: Listing | undefined;

/** All processes as they were a moment ago. One that is not listed may have started since. */
export function recentProcesses(): Listing {
  const folder = join(environment().stateDir, "cache");
  if (hasProc() || !existsSync(folder)) return listNow();
  const isWithinAge = (listing: Listing | undefined, ms: number): listing is Listing =>
    listing !== undefined && Math.abs(Date.now() - listing.at) < ms;
  if (isWithinAge(latest, FRESH_MS)) return latest;

  const file = join(folder, "processes.json");
  const stored = v.safeParse(listingSchema, parseJson(readIfPresent(file) ?? ""));
  latest = stored.success ? stored.output : undefined;
  if (isWithinAge(latest, FRESH_MS)) return latest;
  using turn = orUndefined(() => tryLock(`${file}.lock`));
  // Another process is making the next one.
  if (!turn && isWithinAge(latest, 3 * FRESH_MS)) return latest;
  latest = listNow();
  orUndefined(() => writeAtomically(file, JSON.stringify(latest)));
  return latest;
}

export function recentInfo(pid: number): ProcessInfo | undefined {
  return (hasProc() ? undefined : recentProcesses().processes.find((each) => each.pid === pid)) ?? processInfo(pid);
}
