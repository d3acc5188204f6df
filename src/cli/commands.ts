import type { Command } from "./command.ts";
import { survivingDamage } from "./damage.ts";

type Load = () => Promise<{ default: Command }>;

/** Every command, as `--help` groups them. Each is loaded only when it is used. */
export const GROUPS: Record<string, Record<string, Load>> = {
  "Start work": {
    run: () => import("./commands/run.ts"),
    plan: () => import("./commands/plan.ts"),
    approve: () => import("./commands/steer.ts").then(({ approve }) => ({ default: approve })),
    add: () => import("./commands/add.ts"),
    revise: () => import("./commands/revise.ts"),
  },
  Watch: {
    status: () => import("./commands/status.ts"),
    wait: () => import("./commands/wait.ts"),
    logs: () => import("./commands/logs.ts"),
    agents: () => import("./commands/agents.ts"),
    report: () => import("./commands/report.ts"),
    dashboard: () => import("./commands/dashboard.ts"),
    stats: () => import("./commands/stats.ts"),
    metrics: () => import("./commands/metrics.ts"),
    events: () => import("./commands/events.ts"),
    statusline: () => import("./commands/statusline.ts"),
  },
  Steer: {
    pause: () => import("./commands/steer.ts").then(({ pause }) => ({ default: pause })),
    resume: () => import("./commands/steer.ts").then(({ resume }) => ({ default: resume })),
    cancel: () => import("./commands/steer.ts").then(({ cancel }) => ({ default: cancel })),
    retry: () => import("./commands/steer.ts").then(({ retry }) => ({ default: retry })),
    skip: () => import("./commands/steer.ts").then(({ skip }) => ({ default: skip })),
    tell: () => import("./commands/steer.ts").then(({ tell }) => ({ default: tell })),
    takeover: () => import("./commands/takeover.ts"),
    reap: () => import("./commands/reap.ts"),
  },
  "Take the result": {
    diff: () => import("./commands/diff.ts"),
    try: () => import("./commands/try.ts"),
    merge: () => import("./commands/merge.ts"),
    pr: () => import("./commands/pr.ts"),
    sync: () => import("./commands/sync.ts"),
    revert: () => import("./commands/revert.ts"),
    clean: () => import("./commands/clean.ts"),
  },
  Providers: {
    providers: () => import("./commands/providers.ts"),
    route: () => import("./commands/route.ts"),
    continue: () => import("./commands/continue.ts"),
  },
  "Inside a session": {
    check: () => import("./commands/check.ts"),
    memory: () => import("./commands/memory.ts"),
    shortcuts: () => import("./commands/shortcuts.ts"),
    guard: () => import("./commands/guard.ts"),
    hook: () => import("./commands/hook.ts"),
  },
  "Set up": {
    init: () => import("./commands/init.ts"),
    doctor: () => import("./commands/doctor.ts"),
    uninstall: () => import("./commands/uninstall.ts"),
    completions: () => import("./commands/completions.ts"),
    schema: () => import("./commands/schema.ts"),
  },
};

/** These only read, and so leave even a damaged database where it is. */
const READERS = ["dashboard", "doctor", "metrics", "statusline"];

export const COMMANDS = new Map(
  Object.values(GROUPS)
    .flatMap((group) => Object.entries(group))
    .map(([name, load]): [string, Load] => [
      name,
      READERS.includes(name) ? load : async () => ({ default: survivingDamage((await load()).default) }),
    ]),
);

/** How one Hekate process starts another. */
export const HIDDEN = new Map<string, Load>([
  ["_worker", () => import("./hidden/worker.ts")],
  ["_reconcile", () => import("./hidden/reconcile.ts")],
  ["_key", () => import("./hidden/key.ts")],
  ["_send-events", () => import("./hidden/send-events.ts")],
  ["_summarise", () => import("./hidden/summarise.ts")],
  ["_beads", () => import("./hidden/beads.ts")],
]);
