import * as v from "valibot";
import { type Db, transaction } from "../store/database.ts";
import { setPeerValue } from "../store/shared-values.ts";
import { parseJson } from "../system/files.ts";
import { BATCH, type Exchange, isPlain, PRELUDE, revisionSchema } from "./layout.ts";

const LARGEST_VALUE = 2 * 1024 * 1024;

// Sizes are asked for first, so that no reply is large whatever Redis holds.
const PULL = `${PRELUDE}
local home, mostBytes = ARGV[1], tonumber(ARGV[4])
local changes = read('ZRANGEBYSCORE', changesOf(home), '(' .. ARGV[2], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[3]) or {}
local found, bytes = {}, 0
for i = 1, #changes, 2 do
  if bytes > mostBytes then break end
  local name = string.sub(changes[i], 1, 1000)
  local key = 'hekate:' .. name
  local size = read('HSTRLEN', key, home) or read('STRLEN', key) or 0
  local text = size <= ${LARGEST_VALUE} and (read('HGET', key, home) or read('GET', key)) or ''
  bytes = bytes + #text
  table.insert(found, { name, changes[i + 1], text, redis.call('PTTL', key) })
end
return found
`;

const changesSchema = v.array(v.tuple([v.string(), revisionSchema, v.string(), v.number()]));
const fieldSchema = v.object({ expiresAt: v.number(), value: v.unknown() });

function pulledUpTo(db: Db, peer: string): number {
  return db.query<{ revision: number }, [string]>("SELECT revision FROM peers WHERE home = ?").get(peer)?.revision ?? 0;
}

/** Undefined for a value that is withdrawn, expired or unreadable. */
function readValue(key: string, text: string, ttlMs: number, skewMs: number) {
  if (isPlain(key)) return text ? { value: JSON.stringify(text), expiresAt: Date.now() + ttlMs } : undefined;
  try {
    const { value, expiresAt } = v.parse(fieldSchema, parseJson(text));
    return { value: JSON.stringify(value), expiresAt: expiresAt - skewMs };
  } catch {
    // It has another shape, or is nested too deeply to be written out again.
    return undefined;
  }
}

/** Pulls one batch of a peer's changes, and returns whether more are waiting before its `head`. */
export async function pullBatch({ db, redis, skewMs }: Exchange, peer: string, head: number): Promise<boolean> {
  const known = pulledUpTo(db, peer);
  // A peer keeps its revisions when Redis loses data, so a lower head is no reason to pull again. The exception is a
  // pulled revision that lies in the future, which would hide every later change.
  const from = known > head && known > (Date.now() + skewMs) * 1000 ? 0 : known;
  if (from >= head) return false;

  const reply = await redis.eval(PULL, 0, peer, from, BATCH.values, BATCH.bytes);
  const changes = v.parse(changesSchema, reply).filter(([, revision]) => revision > from);
  const last = changes.at(-1)?.[1];
  if (last === undefined) return false;

  return transaction(db, () => {
    // Another process has pulled meanwhile, and what it saw may be newer.
    if (pulledUpTo(db, peer) !== known) return true;
    for (const [key, , text, ttlMs] of changes) setPeerValue(db, peer, key, readValue(key, text, ttlMs, skewMs));
    db.query("REPLACE INTO peers (home, revision) VALUES (?, ?)").run(peer, last);
    return last < head;
  });
}
