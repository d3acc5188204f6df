// The list of all epics, and what git says of one's branch.

import { existsSync } from "node:fs";
import { currentAlerts } from "../alerts/current.ts";
import type { Config } from "../config/config.ts";
import { currentBranch } from "../git/repository.ts";
import { spendByEpic } from "../providers/usage.ts";
import type { Concern } from "../reporting/changes.ts";
import { changesOf, concernsIn } from "../reporting/changes.ts";
import { isDoubtful } from "../reporting/concerns.ts";
import { costView } from "../reporting/status.ts";
import type { Db } from "../store/database.ts";
import { hasEventSince } from "../store/events.ts";
import { iso } from "../system/clock.ts";
import type { Epic } from "../tasks/epics.ts";
import { allEpics, hasEnded } from "../tasks/epics.ts";
import { isCleaned } from "../tasks/result-commit.ts";
import { tasksOf } from "../tasks/tasks.ts";

/** Those that need the user first, then the open ones, and the newest first within each. */
export function listEpics(db: Db, config: Config) {
  const waiting = new Set(currentAlerts(db, config).flatMap(({ epic, needs_person }) => (needs_person ? epic : [])));
  const spend = spendByEpic(db);
  const rank = (epic: Epic) => (waiting.has(epic.id) ? 0 : hasEnded(epic) ? 2 : 1);
  return allEpics(db)
    .sort((a, b) => rank(a) - rank(b) || b.createdAt - a.createdAt)
    .map((epic) => ({
      id: epic.id,
      title: epic.title,
      repo: epic.repo,
      status: epic.status,
      needs_person: waiting.has(epic.id),
      doubtful: isDoubtful(db, epic),
      created_at: iso(epic.createdAt),
      cost_usd: costView(spend.get(epic.id)).cost_usd,
    }));
}
export type EpicRow = ReturnType<typeof listEpics>[number];

export type Branch = {
  state: "gone" | "cleaned" | "merged" | "open";
  /** What the epic's checkout is on, which is where a merge goes. */
  into?: string;
  concerns: Concern[];
};

export async function branchOf(db: Db, epic: Epic): Promise<Branch> {
  if (!existsSync(epic.gitDir) || !existsSync(epic.repo)) return { state: "gone", concerns: [] };
  const changes = await changesOf(epic, tasksOf(db, epic.id));
  const concerns = changes ? await concernsIn(epic, changes) : [];
  if (await isCleaned(epic)) return { state: "cleaned", concerns };
  const merged = hasEnded(epic) && hasEventSince(db, "epic_merged", { epic: epic.id }, epic.endedAt);
  return { state: merged ? "merged" : "open", into: (await currentBranch(epic.repo)) ?? "HEAD", concerns };
}
