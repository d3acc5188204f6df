// Other machines' lessons are copied into this home's table and index, so that a lookup never reads them as JSON.
import * as v from "valibot";
import { type Db, transaction } from "../store/database.ts";
import { update } from "../store/rows.ts";
import { fromPeers } from "../store/shared-values.ts";
import { redact } from "../system/redact.ts";
import { printable } from "../system/text.ts";
import { forgetLesson, getLesson, markForgotten, redactedLine, SOURCES, upsertLesson } from "./lessons.ts";

const BATCH = 200;

const hex = v.pipe(v.string(), v.regex(/^[0-9a-f]{12,64}$/));
const natural = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e14));
const bounded = v.pipe(v.string(), v.maxLength(2000));
const line = v.pipe(bounded, v.transform(redactedLine));

const sharedSchema = v.union([
  v.object({ id: hex, forgottenAt: natural }),
  v.object({
    id: hex,
    root: v.nullable(hex),
    origin: v.nullable(hex),
    source: v.picklist(SOURCES),
    advice: v.pipe(line, v.nonEmpty()),
    error: v.pipe(
      bounded,
      v.transform((text) => redact(printable(text))),
    ),
    command: v.nullable(line),
    task: v.nullable(line),
    topic: line,
    learnedAt: natural,
    fadesAt: natural,
    hits: natural,
    helps: natural,
  }),
]);

/** Imports up to `most` of the lessons that changed since the last call, newest first; all of them by default. */
export function importPeerLessons(db: Db, most = Infinity): void {
  const waiting = db.query<{ key: string }, [number]>("SELECT key FROM lessonArrivals ORDER BY rowid DESC LIMIT ?");
  // Short transactions, so that a first sync of thousands does not keep hooks from writing.
  for (let left = most; left > 0 && waiting.get(1); left -= BATCH) {
    transaction(db, () => {
      for (const { key } of waiting.all(Math.min(left, BATCH))) {
        importLesson(db, key);
        db.query("DELETE FROM lessonArrivals WHERE key = ?").run(key);
      }
    });
  }
}

function importLesson(db: Db, key: string): void {
  const id = key.slice(key.lastIndexOf(":") + 1);
  const values = fromPeers(db, key, sharedSchema).flatMap(({ value }) => (value.id === id ? [value] : []));
  const totals = { peerHits: 0, peerHelps: 0 };
  for (const value of values) {
    if ("forgottenAt" in value) {
      const known = getLesson(db, id);
      const addedSince = known?.source === "user" && known.learnedAt > value.forgottenAt;
      if (known && !addedSince) forgetLesson(db, known, value.forgottenAt);
      else markForgotten(db, id, value.forgottenAt);
    } else {
      const { learnedAt, fadesAt, hits, helps, ...text } = value;
      upsertLesson(db, text, learnedAt, fadesAt);
      totals.peerHits += hits;
      totals.peerHelps += helps;
    }
  }
  update(db, "lessons", { id }, totals);
}
