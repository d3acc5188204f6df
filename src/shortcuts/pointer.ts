// What a session is told at its start: that entities exist and where their index is, but none of their names.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { paths } from "../config/paths.ts";
import { DAY } from "../system/clock.ts";
import { writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { agentNote } from "./bundle.ts";
import { type Entity, readDocument } from "./entity.ts";
import { select } from "./filter.ts";
import { type Audience, instructionsFor } from "./instructions.ts";
import { countsByType, indexOf } from "./listing.ts";
import type { Mode } from "./modes.ts";
import { fitToLimit, HOOK_LIMIT } from "./overflow.ts";
import type { Registry } from "./registry.ts";
import { forgetSession, forgetSessionsBefore, loadedIn, type Session, viewOf } from "./session.ts";

/** Lower for an agent, whose session also starts with its task, hand-off notes and lessons. */
const CONTEXT_LIMIT: Record<Audience, number> = { person: HOOK_LIMIT, agent: 3000, planner: 3000 };

/** Twice as long as Claude Code keeps a conversation by default. */
const KEPT_MS = 60 * DAY;

/** Writes the index of what this mode and agent see, and says where it is. */
export function pointerTo(registry: Registry, session: Session, view: { mode: Mode; agent: Entity | undefined }) {
  const visible = select(registry.entities(), view);
  const index = indexOf(visible, registry);
  // Named by its content, so that it stays as it is for the session, and sessions that see the same share it.
  const path = paths.cache(`shortcuts/index-${digest(index)}.md`);
  writeAtomically(path, index);
  return [
    `Hekate shortcuts, mode ${view.mode}: ${countsByType(visible) || "none"}.`,
    `Search the index when a task may have one: ${path}`,
    "Load one with `hekate shortcuts '~name'`.",
    ...(session.audience === "person" ? ["The user can type ~name, or ~mode:plan, ~mode:exec or ~mode:discover."] : []),
  ].join("\n");
}

/** `source` is Claude Code's word for how the session began. */
export function startingContext(registry: Registry, session: Session, source: string | undefined): string | undefined {
  if (source === "clear") forgetSession(session);
  // At startup, whatever is recorded as loaded is already in the agent's first prompt.
  const loaded = source === "startup" ? [] : loadedIn(session, registry);
  if (loaded.length === 0 && registry.entities().every(({ archived }) => archived)) return undefined;

  const view = viewOf(session, registry);
  const pointer = pointerTo(registry, session, view);
  dropOldState(session);
  if (loaded.length === 0) return pointer;
  const reminders = loaded.map((entity) => {
    const alias = registry.aliasesOf(entity).short;
    const document = readDocument(entity.path);
    const instructions = "reason" in document ? undefined : instructionsFor(alias, document, session.audience);
    return [`${alias} (${entity.type}, ${entity.path})`, instructions].filter(Boolean).join("\n");
  });
  const parts = [
    pointer,
    ...(view.agent ? [agentNote(view.agent, registry, { audience: session.audience, mode: view.mode })] : []),
    "These were loaded earlier in this session. Load one again if you need its text and no longer have it:",
    ...reminders,
  ];
  return fitToLimit(parts, CONTEXT_LIMIT[session.audience]);
}

function dropOldState(session: Session): void {
  const folder = paths.cache("shortcuts");
  const limit = Date.now() - KEPT_MS;
  const old = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < limit);
  for (const path of old) rmSync(path, { force: true });
  // Only when files have expired, so that the start of a session seldom writes to the database.
  if (old.length > 0) forgetSessionsBefore(session, limit);
}
