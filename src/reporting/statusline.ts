// One line for Claude Code's status line. It runs as often as a hook, and like one it only reads the database.

import { fstatSync } from "node:fs";
import * as v from "valibot";
import { isStale, raisedAlerts } from "../store/alerts.ts";
import { type Db, openIfPresent } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { parseJson } from "../system/files.ts";
import { count, dollars, oneLine } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import { type EpicProgress, progressOfEpics } from "../tasks/progress.ts";
import { startRemoteWorkIfDue } from "../tasks/remote-trigger.ts";
import { isInRepository } from "../tasks/session-notices.ts";

function describe({ title, status, stuck, tasks, done, waiting, agents, usd }: EpicProgress): string[] {
  const filled = Math.floor((5 * done) / tasks);
  const progress = tasks > 0 ? ` ${"▰".repeat(filled)}${"▱".repeat(5 - filled)} ${done}/${tasks}` : "";
  const needsYou = status === "active" && (waiting > 0 || stuck);
  return [
    `${oneLine(title, 28)}${progress}`,
    needsYou ? "needs you" : "",
    status === "active" ? "" : status === "proposed" ? "needs approval" : status,
    agents > 0 ? count(agents, "agent") : "",
    usd > 0 ? dollars(usd) : "",
  ];
}

const SHORT: Record<string, string> = {
  provider_out: "out",
  quota_warning: "low",
  redis_away: "away",
  worker_away: "away",
};

export function statusline(db: Db | undefined, { cwd, session }: { cwd: string; session?: string | undefined }) {
  const epics = db ? progressOfEpics(db) : [];
  const shown = epics.find((epic) => epic.sessionId === session || isInRepository(cwd, epic));
  const others = epics.filter((epic) => epic !== shown && epic.status !== "complete" && epic.status !== "failed");
  const needing = others.filter(({ waiting, stuck }) => waiting > 0 || stuck).length;

  const problems = new Map<string, string>();
  for (const alert of db ? raisedAlerts(db) : []) {
    const who = alert.provider ?? (alert.kind === "worker_away" ? "worker" : "Redis");
    const word = SHORT[alert.kind];
    if (word && !isStale(alert) && problems.get(who) !== "out") problems.set(who, word);
  }
  const waitingNote = needing > 0 ? ` (${needing} waiting for you)` : "";
  const parts = [
    ...(shown ? describe(shown) : []),
    others.length > 0 ? count(others.length, "other epic") + waitingNote : "",
    ...[...problems].map((problem) => problem.join(" ")),
  ];
  return `Hekate: ${parts.filter(Boolean).join(" · ") || "idle"}`;
}

const optionalText = v.fallback(v.optional(v.string()), undefined);
const inputSchema = v.fallback(
  v.object({
    session_id: optionalText,
    cwd: optionalText,
    workspace: v.fallback(v.optional(v.object({ current_dir: optionalText })), undefined),
  }),
  {},
);

/** No input comes from a terminal, or from a script that leaves the pipe open, so neither is waited for. */
async function readInput(): Promise<string> {
  return fstatSync(0).isCharacterDevice() ? "" : Promise.race([Bun.stdin.text(), Bun.sleep(500).then(() => "")]);
}

export async function printStatusline(): Promise<void> {
  let line = "Hekate: see hekate doctor";
  try {
    const { session_id: session, cwd, workspace } = v.parse(inputSchema, parseJson(await readInput()));
    using db = openIfPresent({ waitMs: 200 });
    line = statusline(db, { cwd: workspace?.current_dir ?? cwd ?? process.cwd(), session });
    if (db) startRemoteWorkIfDue(db, timing().remoteSilence);
  } catch (error) {
    logError("statusline", error);
  }
  await Bun.write(Bun.stdout, `${line}\n`);
}
