// All that differs between Linux and macOS. Linux reads /proc; elsewhere, or with HEKATE_PORTABLE=1, it runs `ps`.

import { readdirSync, readFileSync } from "node:fs";
import { environment } from "./environment.ts";
import { orUndefined } from "./errors.ts";

export type ProcessInfo = {
  pid: number;
  parent: number;
  /** Opaque; with the pid and the boot id it tells a process from a later one that got the same pid. */
  started: string;
  stopped: boolean;
  memoryBytes: number;
};

const linux = process.platform === "linux";
const hasProc = () => linux && !environment().portable;
const read = (path: string) => orUndefined(() => readFileSync(path, "latin1")) ?? "";

function outputOf(...argv: string[]): string {
  const env = { PATH: "/bin:/usr/bin:/sbin:/usr/sbin", LC_ALL: "C", TZ: "UTC" };
  return Bun.spawnSync(argv, { env, stderr: "ignore", timeout: 20_000 }).stdout.toString();
}

function fromProc(pid: number): ProcessInfo | undefined {
  const stat = read(`/proc/${pid}/stat`);
  // The second field is the program's name, which may itself hold spaces and brackets.
  const [state, parent, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!stat || state === "Z" || state === "X") return undefined;
  const started = rest[17] ?? "";
  return { pid, parent: Number(parent), started, stopped: state === "T", memoryBytes: Number(rest[19]) * 4096 };
}

function fromPs(...selection: string[]): ProcessInfo[] {
  return outputOf("ps", ...selection, "-o", "pid=,ppid=,stat=,rss=,lstart=")
    .split("\n")
    .flatMap((line) => {
      const [pid, parent, state, kilobytes, ...date] = line.trim().split(/\s+/);
      if (!state || state.startsWith("Z")) return [];
      const stopped = state.startsWith("T");
      const memoryBytes = Number(kilobytes) * 1024;
      return [{ pid: Number(pid), parent: Number(parent), started: date.join(" "), stopped, memoryBytes }];
    });
}

const procPids = () => readdirSync("/proc").map(Number).filter(Number.isInteger);

/** Undefined when there is no such process, or only its zombie. */
export function processInfo(pid: number): ProcessInfo | undefined {
  return hasProc() ? fromProc(pid) : fromPs("-p", String(pid))[0];
}

export function allProcesses(): ProcessInfo[] {
  return hasProc() ? procPids().flatMap((pid) => fromProc(pid) ?? []) : fromPs("-A");
}

/** The processes that were started with exactly this variable and value. */
export function pidsWithVariable(name: string, value: string): number[] {
  const entry = `${name}=${value}`;
  if (hasProc()) return procPids().filter((pid) => `\0${read(`/proc/${pid}/environ`)}`.includes(`\0${entry}\0`));
  // `ps` prints the environment right after the arguments. A second listing without it shows where the arguments
  // end, so that a process with this text among its arguments does not match.
  const commands = (...flags: string[]) =>
    new Map(
      outputOf("ps", ...flags, "-o", "pid=,command=")
        .split("\n")
        .map((line) => [Number.parseInt(line, 10), line] as const),
    );
  const plain = commands("axww");
  return [...commands(linux ? "axeww" : "-AEww")]
    .filter(([pid, line]) => plain.has(pid) && `${line.slice(plain.get(pid)?.length)} `.includes(` ${entry} `))
    .map(([pid]) => pid);
}

export function bootId(): string {
  return (linux ? read("/proc/sys/kernel/random/boot_id") : outputOf("sysctl", "-n", "kern.bootsessionuuid")).trim();
}

/** Memory that new processes can have without swapping, within a container's limit where there is one. */
export function availableMemory(): number {
  if (!linux) {
    const stats = outputOf("vm_stat");
    const pages = [...stats.matchAll(/^Pages (?:free|inactive|speculative):\s+(\d+)/gm)].map(([, n]) => Number(n));
    return pages.reduce((sum, n) => sum + n, 0) * Number(/page size of (\d+)/.exec(stats)?.[1]) || Infinity;
  }
  const machine = Number(/MemAvailable:\s+(\d+)/.exec(read("/proc/meminfo"))?.[1]) * 1024 || Infinity;
  const limit = Number(read("/sys/fs/cgroup/memory.max")) || Infinity;
  const used = Number(/^anon (\d+)/m.exec(read("/sys/fs/cgroup/memory.stat"))?.[1] ?? 0);
  return Math.min(machine, limit - used);
}
