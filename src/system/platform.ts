// All that differs between Linux and macOS. Linux reads /proc; elsewhere, or with HEKATE_PORTABLE=1, it runs `ps`.

import { readdirSync, readFileSync } from "node:fs";
import { uptime } from "node:os";
import { environment } from "./environment.ts";
import { orUndefined } from "./errors.ts";
import { once } from "./once.ts";

export type ProcessInfo = {
  pid: number;
  parent: number;
  group: number;
  /** Opaque; with the pid and the boot id it tells a process from a later one that got the same pid. */
  started: string;
  /** The same as a time, which may be a second off. */
  startedAt: number;
  stopped: boolean;
  memoryBytes: number;
};

const linux = process.platform === "linux";
export const hasProc = () => linux && !environment().portable;

const read = (path: string) => orUndefined(() => readFileSync(path, "latin1")) ?? "";

function outputOf(...argv: string[]): string {
  const { portable, searchPath } = environment();
  const env = { PATH: portable ? searchPath : "/bin:/usr/bin:/sbin:/usr/sbin", LC_ALL: "C", TZ: "UTC" };
  return Bun.spawnSync(argv, { env, stderr: "ignore", timeout: 20_000 }).stdout.toString();
}

/** The fields of /proc/PID/stat after the program's name, which may itself hold spaces and brackets. */
function statOf(pid: number): string[] {
  const stat = read(`/proc/${pid}/stat`);
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

const bootTime = () => Date.now() - uptime() * 1000;

function fromProc(pid: number, bootedAt = bootTime()): ProcessInfo | undefined {
  const [state, parent, group, ...rest] = statOf(pid);
  if (!state || state === "Z" || state === "X") return undefined;
  const started = rest[16] ?? "";
  const startedAt = bootedAt + Number(started) * 10;
  return {
    pid,
    parent: Number(parent),
    group: Number(group),
    started,
    startedAt,
    stopped: state === "T",
    memoryBytes: Number(rest[18]) * 4096,
  };
}

const PS_COLUMNS = ["-o", "pid=,ppid=,pgid=,stat=,rss=,lstart="];

function fromPs(listing: string): ProcessInfo[] {
  return listing.split("\n").flatMap((line) => {
    const [pid, parent, group, state, kilobytes, ...date] = line.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    const started = date.join(" ");
    const ids = { pid: Number(pid), parent: Number(parent), group: Number(group) };
    return {
      ...ids,
      started,
      startedAt: Date.parse(`${started} UTC`),
      stopped: state.startsWith("T"),
      memoryBytes: Number(kilobytes) * 1024,
    };
  });
}

const procPids = () => readdirSync("/proc").map(Number).filter(Number.isInteger);

/** Undefined when there is no such process, or only its zombie. */
export function processInfo(pid: number): ProcessInfo | undefined {
  return hasProc() ? fromProc(pid) : fromPs(outputOf("ps", "-p", String(pid), ...PS_COLUMNS))[0];
}

export function allProcesses(): ProcessInfo[] {
  if (!hasProc()) return fromPs(outputOf("ps", "-A", ...PS_COLUMNS));
  const bootedAt = bootTime();
  return procPids().flatMap((pid) => fromProc(pid, bootedAt) ?? []);
}

/** Apple's `ps` prints 0 for every session. */
const libc = once(() => {
  const { dlopen }: typeof import("bun:ffi") = require("bun:ffi");
  return dlopen(linux ? "libc.so.6" : "libSystem.B.dylib", { getsid: { args: ["i32"], returns: "i32" } }).symbols;
});

export function sessionOf(pid: number): number | undefined {
  const session = hasProc() ? Number(statOf(pid)[3]) : orUndefined(() => libc().getsid(pid));
  return session && session > 0 ? session : undefined;
}

/**
 * Reads every process's environment once, and returns a function that finds those which were started with exactly this
 * variable and value. macOS hides that of its own programs, and of any that sets its title.
 */
export function readEnvironments(): (name: string, value: string) => number[] {
  const separator = hasProc() ? "\0" : " ";
  const all = hasProc() ? procPids().map((pid) => [pid, read(`/proc/${pid}/environ`)] as const) : environmentsFromPs();
  return (name, value) =>
    all.flatMap(([pid, text]) =>
      (separator + text + separator).includes(`${separator}${name}=${value}${separator}`) ? pid : [],
    );
}

/** `ps` prints the environment right after the arguments. A second listing without it shows where those end. */
function environmentsFromPs(): [pid: number, text: string][] {
  const commands = (flags: string) =>
    new Map(
      outputOf("ps", flags, "-o", "pid=,command=")
        .split("\n")
        .map((line) => [Number.parseInt(line, 10), line] as const),
    );
  const plain = commands("axww");
  return [...commands(linux ? "axeww" : "-AEww")].flatMap(([pid, line]) =>
    plain.has(pid) ? [[pid, line.slice(plain.get(pid)?.length)]] : [],
  );
}

export const pidsWithVariable = (name: string, value: string) => readEnvironments()(name, value);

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
