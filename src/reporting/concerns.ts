// What needs a look in an epic, as far as the database knows. changes.ts adds what its commits show.
import * as v from "valibot";
import type { Db } from "../store/database.ts";
import { eventsOfEpic } from "../store/events.ts";
import { listSome } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { hasUnseenWork } from "../tasks/tasks.ts";
import type { Concern } from "./changes.ts";
import { gapsInCheck, remarksOn } from "./report-remarks.ts";
import type { EpicView } from "./status.ts";

const texts = v.fallback(v.array(v.string()), []);

/** Whether "complete" would say less than it seems to. */
export function isDoubtful(db: Db, { id, unmet, recipe }: Epic): boolean {
  return unmet.length > 0 || Boolean(recipe.dropped?.length) || hasUnseenWork(db, id);
}

export function recordedConcerns(db: Db, epic: Epic, tasks: Task[], view: EpicView): Concern[] {
  const flagged = Map.groupBy(eventsOfEpic(db, epic.id, "task_flagged"), ({ task }) => task);
  const ofTask = (task: Task): Concern[] => {
    const { key, state, reason, notes } = task;
    // Read from all the events, because a later one leaves out the flags that were approved meanwhile.
    const flags = [...new Set((flagged.get(task.id) ?? []).flatMap(({ data }) => v.parse(texts, data.reasons)))];
    return [
      ...(state === "failed" ? [{ kind: "failed", text: `\`${key}\` failed: ${reason}` }] : []),
      ...(state === "skipped" ? [{ kind: "skipped", text: `\`${key}\` was skipped.` }] : []),
      ...(state === "asking" || state === "held" ? [{ kind: "waiting", text: `\`${key}\` ${reason}` }] : []),
      ...(state === "landed" ? flags : []).map((flag) => ({
        kind: "flagged",
        text: `\`${key}\` was flagged: ${flag}`,
      })),
      ...notes
        .filter((note) => !epic.notes.includes(note))
        .map((note) => ({ kind: "note", text: `\`${key}\`: ${note}` })),
    ];
  };
  const unchecked = tasks.filter(({ landedAs, checked }) => landedAs && !checked).map(({ key }) => `\`${key}\``);
  const ownFailure = epic.status === "failed" && !tasks.some(({ state }) => state === "failed");
  return [
    ...gapsInCheck(view),
    ...(ownFailure ? [{ kind: "failed", text: `The epic failed: ${epic.reason}` }] : []),
    ...epic.unmet.map((text) => ({ kind: "unmet", text: `Unmet requirement: ${text}` })),
    ...tasks.flatMap(ofTask),
    ...(unchecked.length > 0 ? [{ kind: "unchecked", text: `Landed unchecked: ${listSome(unchecked, 10)}.` }] : []),
    ...epic.notes.filter((note) => !epic.recipe.dropped?.includes(note)).map((text) => ({ kind: "note", text })),
    ...remarksOn(view),
  ];
}
