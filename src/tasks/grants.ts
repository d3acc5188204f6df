// What this home knows of the owner of each epic that it has granted to a remote worker.
import * as v from "valibot";
import type { Db } from "../store/database.ts";
import { transaction } from "../store/database.ts";
import { insert, select, update } from "../store/rows.ts";
import { formatTime } from "../system/clock.ts";
import { getEpic, updateEpic } from "./epics.ts";

export const remoteAgentSchema = v.object({
  task: v.nullable(v.string()),
  provider: v.nullable(v.string()),
  heartbeat_at: v.string(),
  tool: v.nullable(v.string()),
  activity: v.nullable(v.string()),
});

export const foldersSchema = v.array(v.tuple([v.string(), v.string()]));

export type Grant = {
  epicId: string;
  /** The owner's home. No other may start the epic, whatever its name. */
  home: string;
  /** The owner has stored the epic. Until it says so, the grant is sent again. */
  accepted: 0 | 1;
  /** The user has cancelled the epic without its owner, which is yet to be told. */
  abandoned: 0 | 1;
  /** The owner's last sign of life, when it was last asked, and why that failed. */
  heardAt: number;
  triedAt: number;
  failure: string | null;
  /** Why this repository lacks commits that the copy's rows name. */
  missingCode: string | null;
  /** How far the copy goes: a digest of its rows and refs, the owner's id of its last event, and its last notice. */
  digest: string;
  eventId: number;
  notice: string;
  /** As the owner last reported them. The first two are JSON. */
  agents: string;
  folders: string;
  atRest: 0 | 1;
  moreLogs: 0 | 1;
};

export function insertGrant(db: Db, epicId: string, home: string): void {
  insert(db, "grants", { epicId, home, heardAt: Date.now() });
}

export function grantOf(db: Db, epicId: string): Grant | undefined {
  return select<Grant>(db, "SELECT * FROM grants WHERE epicId = ?", epicId)[0];
}

export function getGrant(db: Db, epicId: string): Grant {
  const grant = grantOf(db, epicId);
  if (!grant) throw new Error(`the epic ${epicId} has not been granted`);
  return grant;
}

/** Only a step that is given here may change the rows of a granted epic. */
export function changeCopy(db: Db, epicId: string, step: () => void): void {
  transaction(db, () => {
    const { owner } = getEpic(db, epicId);
    updateEpic(db, epicId, { owner: null });
    step();
    updateEpic(db, epicId, { owner });
  });
}

export function updateGrant(db: Db, epicId: string, changes: Partial<Grant>): void {
  update(db, "grants", { epicId }, changes);
}

/** The grants of epics that are open, or that have something left to send or to fetch. */
export function openGrants(db: Db): Grant[] {
  const sql =
    "SELECT grants.* FROM grants JOIN epics ON id = epicId WHERE NOT tidy OR NOT accepted OR abandoned OR moreLogs";
  return select<Grant>(db, sql);
}

/** None while the owner is out of reach. Their processes and worktrees are not this machine's. */
export function remoteAgents(db: Db) {
  return openGrants(db)
    .filter(({ failure }) => failure === null)
    .flatMap(({ agents }) => v.parse(v.array(remoteAgentSchema), JSON.parse(agents)))
    .map((agent) => ({ ...agent, pid: null, runner_pid: null, worktree: null }));
}

export function ownersFolders(db: Db, epicId: string): [string, string][] {
  return v.parse(foldersSchema, JSON.parse(grantOf(db, epicId)?.folders ?? "[]"));
}

/** A sentence that follows the epic's id. */
export function outOfReach(owner: string | null, { heardAt, failure }: Grant): string {
  return `is on ${owner}, which has been out of reach since ${formatTime(heardAt)} (${failure})`;
}
