import { waitUntil } from "./clock.ts";
import { allProcesses, bootId, type ProcessInfo, pidsWithVariable, processInfo } from "./platform.ts";
import { TIMING } from "./timing.ts";

/** A process is known by pid, start time and boot, never by name: "pid/start/boot". */
export type Identity = string;

let boot: string | undefined;

function identityOf({ pid, started }: ProcessInfo): Identity {
  boot ??= bootId();
  return `${pid}/${started}/${boot}`;
}

export function identify(pid: number): Identity | undefined {
  const info = processInfo(pid);
  return info && identityOf(info);
}

export function pidOf(identity: Identity): number {
  return Number.parseInt(identity, 10);
}

export function isAlive(identity: Identity): boolean {
  return identify(pidOf(identity)) === identity;
}

/** Some processes, and those that carry a variable; their descendants belong to it too. */
export type ProcessTree = { roots?: (Identity | null | undefined)[]; tag: [name: string, value: string] };

export function processesIn({ roots = [], tag }: ProcessTree): ProcessInfo[] {
  const tagged = new Set(pidsWithVariable(...tag));
  if (tagged.size === 0 && !roots.some((root) => root && isAlive(root))) return [];
  const others = allProcesses().filter(({ pid }) => pid !== process.pid);
  const children = Map.groupBy(others, ({ parent }) => parent);
  const members = new Set(others.filter((info) => tagged.has(info.pid) || roots.includes(identityOf(info))));
  for (const member of members) for (const child of children.get(member.pid) ?? []) members.add(child);
  return [...members];
}

export function signal(identity: Identity, name: NodeJS.Signals): void {
  try {
    if (isAlive(identity)) process.kill(pidOf(identity), name);
  } catch {
    // It ended in between, or belongs to another user; whoever needs it dead looks again.
  }
}

/** SIGTERM, a grace, then SIGKILL until nobody is left. False if some member would not die. */
export async function killProcessTree(family: ProcessTree, graceMs = TIMING.grace): Promise<boolean> {
  let members = processesIn(family).map(identityOf);
  if (members.length === 0) return true;
  for (const member of members) {
    signal(member, "SIGTERM");
    signal(member, "SIGCONT");
  }
  await waitUntil(() => !members.some(isAlive), graceMs);
  return waitUntil(() => {
    // Earlier members stay roots: one that cleared its environment and lost its parent is known in no other way.
    members = processesIn({ ...family, roots: members }).map(identityOf);
    for (const member of members) signal(member, "SIGKILL");
    return members.length === 0;
  }, 10_000);
}
