import { waitUntil } from "./clock.ts";
import { orUndefined } from "./errors.ts";
import { once } from "./once.ts";
import { allProcesses, bootId, hasProc, type ProcessInfo, pidsWithVariable, processInfo } from "./platform.ts";
import type { Tag } from "./process-records.ts";
import { deleteRecords, hasRecords, recordedUnder, withDescendants } from "./process-records.ts";
import { recentInfo } from "./recent-processes.ts";
import { timing } from "./timing.ts";

/** A process is known by pid, start time and boot, never by name: "pid/start/boot". */
export type Identity = string;

const boot = once(bootId);
const identityOf = ({ pid, started }: ProcessInfo): Identity => `${pid}/${started}/${boot()}`;

export function identify(pid: number): Identity | undefined {
  const info = processInfo(pid);
  return info && identityOf(info);
}

export const ownIdentity = once(() => identify(process.pid));

export function pidOf(identity: Identity): number {
  return Number.parseInt(identity, 10);
}

export function isAlive(identity: Identity): boolean {
  const pid = pidOf(identity);
  if (!hasProc() && !orUndefined(() => process.kill(pid, 0))) return false;
  const info = recentInfo(pid);
  return info !== undefined && (identityOf(info) === identity || identify(pid) === identity);
}

/** The `roots`, every process that has the variable `tag` or is on record under it, and all their descendants. */
export type ProcessTree = { roots?: (Identity | null | undefined)[]; tag: Tag };

export function processesIn({ roots = [], tag }: ProcessTree): ProcessInfo[] {
  const tagged = new Set(pidsWithVariable(...tag));
  if (tagged.size === 0 && !hasRecords(tag) && !roots.some((root) => root && isAlive(root))) return [];
  const others = allProcesses().filter(({ pid }) => pid !== process.pid);
  const named = others.filter((info) => tagged.has(info.pid) || roots.includes(identityOf(info)));
  return withDescendants([...named, ...recordedUnder(tag, others)], others);
}

export function signal(identity: Identity, name: NodeJS.Signals): void {
  try {
    if (isAlive(identity)) process.kill(pidOf(identity), name);
  } catch {
    // It has just ended, or belongs to another user. A caller that needs it gone checks again.
  }
}

/** Sends SIGTERM, waits `graceMs`, then sends SIGKILL until no process is left. False if one survives. */
export async function killProcessTree(tree: ProcessTree, graceMs = timing().grace): Promise<boolean> {
  const isOver = await signalUntilGone(tree, graceMs);
  if (isOver) deleteRecords(tree.tag);
  return isOver;
}

async function signalUntilGone(tree: ProcessTree, graceMs: number): Promise<boolean> {
  let found = processesIn(tree).map(identityOf);
  if (found.length === 0) return true;
  for (const each of found) {
    signal(each, "SIGTERM");
    signal(each, "SIGCONT");
  }
  await waitUntil(() => !found.some(isAlive), graceMs);
  return waitUntil(() => {
    // Those found earlier become roots, or one that cleared its environment and lost its parent would be missed.
    found = processesIn({ ...tree, roots: found }).map(identityOf);
    for (const each of found) signal(each, "SIGKILL");
    return found.length === 0;
  }, 10_000);
}
