import * as v from "valibot";
import { type Recipe, recipeSchema } from "../config/project.ts";
import type { Repository } from "../git/repository.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { update } from "../store/rows.ts";
import { announce } from "./session-notices.ts";

export type EpicStatus = "planning" | "proposed" | "active" | "paused" | "complete" | "failed" | "cancelled";

/** A change to the plan that waits for the planner. */
const replanSchema = v.object({
  kind: v.picklist(["revise", "split"]),
  text: v.string(),
  /** The task to split. */
  task: v.optional(v.string()),
});
export type Replan = v.InferOutput<typeof replanSchema>;

export type Epic = Repository & {
  id: string;
  title: string;
  /** What the user asked for, as they wrote it. */
  request: string;
  /** Decisions from the conversation, for every agent and reviewer. */
  brief: string;
  /** The same for the same request, so that one submitted twice runs once. */
  fingerprint: string;
  base: string;
  baseBranch: string | null;
  branch: string;
  /** The branch could not follow the tip, because it was checked out or has commits of its own. */
  branchBehind: boolean;
  status: EpicStatus;
  reason: string;
  recipe: Recipe;
  providers: string[];
  /** PATH as it was when the epic started: whichever process reconciles, its agents get the same tools. */
  searchPath: string;
  /** What the check says of the tip. While it is red, which `allowRed` permits, tasks land unchecked. */
  baseline: "unknown" | "green" | "red" | "none";
  allowRed: boolean;
  needsApproval: boolean;
  budget: number | null;
  replan: Replan | null;
  /** The Claude Code session that started it, and that session's transcript. */
  sessionId: string | null;
  transcript: string | null;
  beadsId: string | null;
  /** What its user should know. */
  notes: string[];
  /** Requirements that the final review found unmet. */
  unmet: string[];
  /** Of its workers that have no task, in a row. */
  crashes: number;
  notBefore: number | null;
  /** The scheduler's verdicts: when to look again, and whether only a person can move it on. */
  wakeAt: number | null;
  stuck: boolean;
  /** It has ended, and its worktrees are gone. Reconcile looks at no tidy epic. */
  tidy: boolean;
  createdAt: number;
  plannedAt: number | null;
  endedAt: number | null;
};

type Row = Record<keyof Epic, unknown>;

export const storedList = (json: unknown) => v.parse(v.array(v.string()), JSON.parse(String(json)));

function fromRow(row: Row): Epic {
  return {
    ...(row as Epic),
    recipe: v.parse(recipeSchema, JSON.parse(String(row.recipe))),
    replan: row.replan ? v.parse(replanSchema, JSON.parse(String(row.replan))) : null,
    providers: storedList(row.providers),
    notes: storedList(row.notes),
    unmet: storedList(row.unmet),
    branchBehind: !!row.branchBehind,
    allowRed: !!row.allowRed,
    needsApproval: !!row.needsApproval,
    stuck: !!row.stuck,
    tidy: !!row.tidy,
  };
}

/** `clause` follows `SELECT * FROM epics`. */
export function selectEpics(db: Db, clause: string, ...values: (string | number)[]): Epic[] {
  return db
    .query<Row, (string | number)[]>(`SELECT * FROM epics ${clause}`)
    .all(...values)
    .map(fromRow);
}

export function getEpic(db: Db, id: string): Epic {
  const [epic] = selectEpics(db, "WHERE id = ?", id);
  if (!epic) throw new Error(`the epic ${id} is no longer recorded`);
  return epic;
}

/** Those that are open or still have worktrees, oldest first. */
export function epicsNotCleanedUp(db: Db): Epic[] {
  return selectEpics(db, "WHERE tidy = 0 ORDER BY createdAt");
}

/** The earliest time at which some epic can go on; undefined when none waits for a time. */
export function nextWake(db: Db): number | undefined {
  return selectEpics(db, "WHERE tidy = 0 AND wakeAt NOT NULL ORDER BY wakeAt LIMIT 1")[0]?.wakeAt ?? undefined;
}

export function hasEnded({ status }: Pick<Epic, "status">): boolean {
  return status === "complete" || status === "failed" || status === "cancelled";
}

export function updateEpic(db: Db, id: string, changes: Partial<Epic>): void {
  update(db, "epics", { id }, changes);
}

export function addEpicNote(db: Db, id: string, note: string): void {
  transaction(db, () => updateEpic(db, id, { notes: [...new Set([...getEpic(db, id).notes, note])] }));
}

/** Changes an epic's status if it has one of those given, records that, and has its user's session told. */
export function moveEpic(db: Db, id: string, from: EpicStatus[], status: EpicStatus, changes: Partial<Epic> = {}) {
  return transaction(db, () => {
    if (!from.includes(getEpic(db, id).status)) return false;
    const endedAt = hasEnded({ status }) ? Date.now() : null;
    const fresh = { reason: "", crashes: 0, notBefore: null, wakeAt: null, stuck: false, tidy: false };
    updateEpic(db, id, { ...fresh, status, endedAt, ...changes });
    const epic = getEpic(db, id);
    recordEvent(db, `epic_${status}`, { epic: id, reason: epic.reason, branch: epic.branch });
    announce(db, id, newsOf(epic));
    return true;
  });
}

/** What happened and what to do next, for the statuses in which an epic stops. */
export function newsOf({ id, status, reason, branch, branchBehind, baseline, unmet }: Epic): string | undefined {
  if (status === "proposed")
    return `Epic ${id} is planned. See it with \`hekate status ${id}\`, and start it with \`hekate approve ${id}\`.`;
  if (status === "paused" && reason) return `Epic ${id} is paused: ${reason}. Go on with \`hekate resume ${id}\`.`;
  if (status === "failed") {
    // With no baseline, it failed before any agent started.
    const kept = baseline === "unknown" ? "" : ` Whatever landed is on ${branch}.`;
    return `Epic ${id} failed: ${reason}.${kept} See \`hekate status ${id}\`, then \`hekate retry ${id}\`.`;
  }
  if (status !== "complete") return undefined;
  return [
    `Epic ${id} is complete, on the branch ${branch}.`,
    baseline === "green" ? "" : "The work is unchecked.",
    unmet.length > 0 ? `The final review found this unmet: ${unmet.join("; ")}.` : "",
    branchBehind
      ? `That branch was checked out, so it lags: \`git merge refs/hekate/${id}/tip\` there catches up.`
      : "",
    `See it with \`hekate diff ${id}\`, and take it with \`hekate merge ${id}\`.`,
  ]
    .filter(Boolean)
    .join(" ");
}
