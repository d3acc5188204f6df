import * as v from "valibot";
import type { Recipe } from "../config/recipe.ts";
import { recipeSchema } from "../config/recipe.ts";
import type { Repository } from "../git/repository.ts";
import { type Db, transaction } from "../store/database.ts";
import { insert, select, update } from "../store/rows.ts";

export type EpicStatus = "planning" | "proposed" | "active" | "paused" | "complete" | "failed" | "cancelled";

/** A change to the plan that waits for the planner. */
const replanSchema = v.object({
  kind: v.picklist(["revise", "split"]),
  text: v.string(),
  /** The task to split. */
  task: v.optional(v.string()),
});
export type Replan = v.InferOutput<typeof replanSchema>;

/** What the user asked for in a revision that added tasks, and the keys of the tasks that carry it out. */
const laterRequestsSchema = v.array(v.object({ text: v.string(), tasks: v.array(v.string()) }));

export type Epic = Repository & {
  id: string;
  title: string;
  /** What the user asked for, as they wrote it. */
  request: string;
  /** Decisions from the conversation, for every agent and reviewer. */
  brief: string;
  laterRequests: v.InferOutput<typeof laterRequestsSchema>;
  /** What the planner waits to be told, and its earlier questions with the user's answers. */
  question: string | null;
  answers: string;
  /** What the planner chose without being told. */
  assumptions: string[];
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
  /** In USD: the most money to spend, and the most that flat-rate plans may cover at API prices. */
  budget: number | null;
  flatRateBudget: number | null;
  replan: Replan | null;
  /** The Claude Code session that started it, and that session's transcript. */
  sessionId: string | null;
  transcript: string | null;
  beadsId: string | null;
  /** The remote worker that it is for, or "any". Null for an epic that runs on this machine. */
  runsOn: string | null;
  /** The worker to which it has been granted. From then on, its rows here are a copy of that worker's. */
  owner: string | null;
  /** On its owner: the machine that it came from. */
  submittedBy: string | null;
  /** What goes with it to another machine: the `[repos]` limit on providers, and its request's context as JSON. */
  providerLimit: string[] | null;
  requestContext: string | null;
  /** What its user should know. */
  notes: string[];
  /** Requirements that the final review found unmet. */
  unmet: string[];
  /** How many times in a row its opener, planner, lander or closer has crashed. */
  crashes: number;
  notBefore: number | null;
  /** Set by the scheduler: when to look again, and whether only a person can move it on. */
  wakeAt: number | null;
  stuck: boolean;
  /** It has ended, and its worktrees are gone. Reconcile looks at no tidy epic. */
  tidy: boolean;
  createdAt: number;
  plannedAt: number | null;
  endedAt: number | null;
};

export type Budgets = { budget?: number | undefined; flatRateBudget?: number | undefined };

/** Any columns but those that only a transition writes. */
export type EpicChanges = Partial<Omit<Epic, "status">> & { status?: never };

type Row = Record<keyof Epic, unknown>;

export const storedList = (json: unknown) => v.parse(v.array(v.string()), JSON.parse(String(json)));

function fromRow(row: Row): Epic {
  return {
    ...(row as Epic),
    recipe: v.parse(recipeSchema, JSON.parse(String(row.recipe))),
    replan: row.replan ? v.parse(replanSchema, JSON.parse(String(row.replan))) : null,
    laterRequests: v.parse(laterRequestsSchema, JSON.parse(String(row.laterRequests))),
    providers: storedList(row.providers),
    providerLimit: row.providerLimit === null ? null : storedList(row.providerLimit),
    notes: storedList(row.notes),
    assumptions: storedList(row.assumptions),
    unmet: storedList(row.unmet),
    branchBehind: !!row.branchBehind,
    allowRed: !!row.allowRed,
    needsApproval: !!row.needsApproval,
    stuck: !!row.stuck,
    tidy: !!row.tidy,
  };
}

function selectEpics(db: Db, clause: string, ...values: (string | number)[]): Epic[] {
  return select<Row>(db, `SELECT * FROM epics ${clause}`, ...values).map(fromRow);
}

export function insertEpic(db: Db, columns: EpicChanges): void {
  insert(db, "epics", { ...columns, status: "planning", createdAt: Date.now() });
}

export function epicWithId(db: Db, id: string): Epic | undefined {
  return selectEpics(db, "WHERE id = ?", id)[0];
}

export function getEpic(db: Db, id: string): Epic {
  const epic = epicWithId(db, id);
  if (!epic) throw new Error(`the epic ${id} is no longer recorded`);
  return epic;
}

/** Those that are open or still have worktrees, oldest first. */
export function epicsNotCleanedUp(db: Db): Epic[] {
  return selectEpics(db, "WHERE tidy = 0 ORDER BY createdAt");
}

/** The same, less those that are for another machine. */
export function epicsToRun(db: Db): Epic[] {
  return selectEpics(db, "WHERE tidy = 0 AND runsOn IS NULL ORDER BY createdAt");
}

/** Those that wait for a remote worker to take them, oldest first. */
export function epicsToOffer(db: Db): Epic[] {
  return selectEpics(
    db,
    "WHERE tidy = 0 AND runsOn NOT NULL AND owner IS NULL AND status != 'paused' ORDER BY createdAt",
  );
}

/** Oldest first. */
export function allEpics(db: Db): Epic[] {
  return selectEpics(db, "ORDER BY createdAt");
}

/** Oldest first. */
export function epicsOfRepository(db: Db, gitDir: string): Epic[] {
  return selectEpics(db, "WHERE gitDir = ? ORDER BY createdAt", gitDir);
}

export function knownGitDirs(db: Db): string[] {
  return db.query("SELECT DISTINCT gitDir FROM epics").values().flat().map(String);
}

/** The epic with this id or branch, or else all whose id starts so, or `most` of them. */
export function epicsNamed(db: Db, typed: string, most = -1): Epic[] {
  const exact = selectEpics(db, "WHERE id = ?1 OR branch = ?1", typed);
  return exact.length > 0 || !typed ? exact : selectEpics(db, "WHERE instr(id, ?) = 1 LIMIT ?", typed, most);
}

/** The last ten that ended after this time, latest first. */
export function latestEndedEpics(db: Db, after = 0): Epic[] {
  return selectEpics(db, "WHERE endedAt > ? ORDER BY endedAt DESC LIMIT 10", after);
}

/** Those that are cleaned up, but whose branch has yet to follow their tip. */
export function epicsWithBranchBehind(db: Db): Epic[] {
  return selectEpics(db, "WHERE branchBehind = 1 AND tidy = 1");
}

/** The earliest time at which some epic can go on; undefined when none waits for a time. */
export function nextWake(db: Db): number | undefined {
  return (
    selectEpics(db, "WHERE tidy = 0 AND runsOn IS NULL AND wakeAt NOT NULL ORDER BY wakeAt LIMIT 1")[0]?.wakeAt ??
    undefined
  );
}

export function hasEnded({ status }: Pick<Epic, "status">): boolean {
  return status === "complete" || status === "failed" || status === "cancelled";
}

export function updateEpic(db: Db, id: string, changes: EpicChanges): void {
  update(db, "epics", { id }, changes);
}

export function addEpicNote(db: Db, id: string, note: string): void {
  transaction(db, () => updateEpic(db, id, { notes: [...new Set([...getEpic(db, id).notes, note])] }));
}

/** Leaves a change of plan for the planner. False if one is waiting already, or the epic has ended. */
export function requestReplan(db: Db, id: string, replan: Replan): boolean {
  return update(db, "epics", { id, replan: null, endedAt: null }, { replan, stuck: false, notBefore: null });
}
