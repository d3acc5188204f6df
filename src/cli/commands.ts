import type { Command } from "./command.ts";

type Load = () => Promise<Command>;

const start = () => import("./commands/start.ts");
const result = () => import("./commands/result.ts");
const steer = () => import("./commands/steer.ts");

/** Every command, as `--help` groups them. Each is loaded only when it is used. */
export const GROUPS: Record<string, Record<string, Load>> = {
  "Start work": {
    run: async () => (await start()).runCommand,
    plan: async () => (await start()).planCommand,
    approve: async () => (await steer()).approveCommand,
    add: async () => (await start()).addCommand,
    revise: async () => (await start()).reviseCommand,
  },
  Watch: {
    status: async () => (await import("./commands/status.ts")).statusCommand,
    wait: async () => (await import("./commands/status.ts")).waitCommand,
    logs: async () => (await import("./commands/logs.ts")).default,
    agents: async () => (await import("./commands/agents.ts")).default,
    report: async () => (await import("./commands/report.ts")).reportCommand,
    dashboard: async () => (await import("./commands/dashboard.ts")).default,
    stats: async () => (await import("./commands/report.ts")).statsCommand,
    metrics: async () => (await import("./commands/report.ts")).metricsCommand,
    events: async () => (await import("./commands/events.ts")).default,
    statusline: async () => (await import("./commands/status.ts")).statuslineCommand,
  },
  Steer: {
    pause: async () => (await steer()).pauseCommand,
    resume: async () => (await steer()).resumeCommand,
    cancel: async () => (await steer()).cancelCommand,
    retry: async () => (await steer()).retryCommand,
    skip: async () => (await steer()).skipCommand,
    tell: async () => (await steer()).tellCommand,
    takeover: async () => (await steer()).takeoverCommand,
    reap: async () => (await steer()).reapCommand,
  },
  "Take the result": {
    diff: async () => (await result()).diffCommand,
    try: async () => (await result()).tryCommand,
    merge: async () => (await result()).mergeCommand,
    pr: async () => (await result()).prCommand,
    sync: async () => (await result()).syncCommand,
    revert: async () => (await result()).revertCommand,
    clean: async () => (await result()).cleanCommand,
  },
  Providers: {
    providers: async () => (await import("./commands/providers.ts")).providersCommand,
    route: async () => (await import("./commands/providers.ts")).routeCommand,
    continue: async () => (await import("./commands/continue.ts")).default,
  },
  "Inside a session": {
    check: async () => (await import("./commands/check.ts")).default,
    memory: async () => (await import("./commands/memory.ts")).default,
    shortcuts: async () => (await import("./commands/shortcuts.ts")).default,
    guard: async () => (await import("./commands/guard.ts")).default,
    hook: async () => (await import("./commands/hook.ts")).default,
  },
  "Set up": {
    init: async () => (await import("./commands/init.ts")).default,
    doctor: async () => (await import("./commands/doctor.ts")).default,
    uninstall: async () => (await import("./commands/uninstall.ts")).default,
    completions: async () => (await import("./commands/completions.ts")).completions(COMMANDS),
    worker: async () => (await import("./commands/worker.ts")).default,
    schema: async () => (await import("./commands/schema.ts")).default,
  },
};

export const COMMANDS: Map<string, Load> = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));
