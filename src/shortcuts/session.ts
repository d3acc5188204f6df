// What a Claude Code session has chosen and loaded. It is saved as it changes, so compaction cannot lose it.
import * as v from "valibot";
import { type Db, transaction } from "../store/database.ts";
import { orLogged } from "../store/error-log.ts";
import { recordEvent } from "../store/events.ts";
import type { Entity } from "./entity.ts";
import { isExecutable } from "./filter.ts";
import type { Audience } from "./instructions.ts";
import { isMode, type Mode } from "./modes.ts";
import type { Registry } from "./registry.ts";

export type Session = {
  id: string;
  task: string | undefined;
  audience: Audience;
  read(): Db | undefined;
  write(): Db;
};

export type Detection = "shortcut" | "bash" | "read" | "skill";

const rowSchema = v.nullish(v.object({ mode: v.nullable(v.string()), agentPath: v.nullable(v.string()) }));

function rowOf({ id, read }: Session) {
  return v.parse(rowSchema, read()?.query("SELECT mode, agentPath FROM shortcutSessions WHERE sessionId = ?").get(id));
}

export function startingMode(audience: Audience): Mode {
  return audience === "agent" ? "exec" : "plan";
}

export function viewOf(session: Session, registry: Registry): { mode: Mode; agent: Entity | undefined } {
  const { mode, agentPath } = rowOf(session) ?? {};
  return {
    mode: mode && isMode(mode) ? mode : startingMode(session.audience),
    agent: agentPath ? registry.at(agentPath) : undefined,
  };
}

/** The newest first, without those whose files have gone. */
export function loadedIn({ id, read }: Session, registry: Registry): Entity[] {
  const rows = read()?.query("SELECT path FROM shortcutLoads WHERE sessionId = ? ORDER BY rowid DESC").values(id) ?? [];
  return rows.flatMap(([loaded]) => registry.at(String(loaded)) ?? []);
}

function save(db: Db, id: string, { mode, agent }: { mode?: Mode; agent?: Entity | undefined }): void {
  db.query(
    `INSERT INTO shortcutSessions (sessionId, mode, agentPath, changedAt) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET changedAt = excluded.changedAt,
       mode = coalesce(excluded.mode, mode), agentPath = coalesce(excluded.agentPath, agentPath)`,
  ).run(id, mode ?? null, agent?.path ?? null, Date.now());
}

export function saveMode(session: Session, mode: Mode): void {
  save(session.write(), session.id, { mode });
}

/** Records the loads and their events, makes the last agent the active one, and returns those new to the session. */
export function saveLoads({ id, task, write }: Session, entities: Entity[], detection: Detection): Entity[] {
  if (entities.length === 0) return [];
  const db = write();
  return transaction(db, () => {
    save(db, id, { agent: entities.findLast(({ type }) => type === "agent") });
    for (const { type, id: name, path } of entities.filter(isExecutable)) {
      recordEvent(db, "executable", { session: id, task, type, id: name, target: path, detected_by: detection });
    }
    const add = db.query("INSERT OR IGNORE INTO shortcutLoads (sessionId, path) VALUES (?, ?)");
    return entities.filter(({ path }) => add.run(id, path).changes > 0);
  });
}

/** A locked or damaged database must not cost anyone the bundle that they asked for. */
export const despiteDatabase = <Result>(step: () => Result) => orLogged("shortcuts", step);

export function forgetSession(session: Session): void {
  if (rowOf(session)) session.write().query("DELETE FROM shortcutSessions WHERE sessionId = ?").run(session.id);
}

export function forgetSessionsBefore({ read }: Session, time: number): void {
  read()?.query("DELETE FROM shortcutSessions WHERE changedAt < ?").run(time);
}
