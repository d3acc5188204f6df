// How shared values are stored in Redis.
//
//   hekate:<key>            a hash with one field for each home: {"expiresAt": …, "value": …}
//   hekate:changes:<home>   that home's keys, scored by the revision of their last change
//   hekate:homes            the homes, scored by when their last value expires
//
// A home's top score is its head: Redis holds all of its changes up to that revision. Since the head is lost or rolled
// back together with the data, it always shows what is left to push. Times in Redis are by Redis's own clock.
import type { Redis } from "ioredis";
import * as v from "valibot";
import type { Db } from "../store/database.ts";

/** One connection's view of Redis. `skewMs` is how far Redis's clock is ahead of this machine's. */
export type Exchange = { db: Db; redis: Redis; home: string; skewMs: number };

/** A batch ends at this many values, or once past this many bytes, so that a slow link finishes one in time. */
export const BATCH = { values: 500, bytes: 256 * 1024 };

/** A session belongs to one home, so its key is a plain string. */
export const isPlain = (key: string) => /^session:.+:task_id$/.test(key);

/** What every script starts with. A key of the wrong type reads as absent. */
export const PRELUDE = `
local function read(...)
  local reply = redis.pcall(...)
  if type(reply) == 'table' and reply.err then
    if string.find(reply.err, 'WRONGTYPE') then return false end
    error(reply)
  end
  return reply
end
local function changesOf(home) return 'hekate:changes:' .. home end
local function headOf(home) return (read('ZRANGE', changesOf(home), -1, -1, 'WITHSCORES') or {})[2] or '0' end
`;

const READ_HEADS = `${PRELUDE}
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local peers = {}
for _, home in ipairs(read('ZREVRANGEBYSCORE', 'hekate:homes', '+inf', now, 'LIMIT', 0, 1000) or {}) do
  if home ~= ARGV[1] and #home == #ARGV[1] then table.insert(peers, { home, headOf(home) }) end
end
return { now, headOf(ARGV[1]), read('ZCARD', changesOf(ARGV[1])) or 0, peers }
`;

/** A score as Redis prints it. One that no home would write reads as NaN. */
export const revisionSchema = v.pipe(
  v.string(),
  v.transform((score) => (/^\d+$/.test(score) && Number.isSafeInteger(Number(score)) ? Number(score) : Number.NaN)),
);

const headsSchema = v.tuple([v.number(), revisionSchema, v.number(), v.array(v.tuple([v.string(), revisionSchema]))]);

/** Asks how far this home and each other one have pushed. */
export async function readHeads(redis: Redis, home: string) {
  const [now, head, listed, others] = v.parse(headsSchema, await redis.eval(READ_HEADS, 0, home));
  const peers = others.filter(([name, head]) => /^[0-9a-f]+$/.test(name) && head > 0);
  return { skewMs: now - Date.now(), head, listed, peers: new Map(peers) };
}
