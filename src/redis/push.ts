import * as v from "valibot";
import { changedAfter, dueForAudit, type OwnValue, ownTotals, recordAudit } from "../store/shared-values.ts";
import { DAY } from "../system/clock.ts";
import { BATCH, type Exchange, isPlain, PRELUDE, revisionSchema } from "./layout.ts";

// A batch names the head that it follows, so one that Redis applies late, or twice, changes nothing.
// A full Redis refuses only a script's first write, and only one that adds, so ZADD must come first.
const PUSH = `${PRELUDE}
local home, head, now, lastExpiry = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
if headOf(home) ~= head then return headOf(home) end
local function write(wanted, command, key, ...)
  local found = redis.call('TYPE', key).ok
  if found ~= wanted and found ~= 'none' then redis.call('DEL', key) end
  redis.call(command, key, ...)
end
local function keepUntil(key, time)
  if now + redis.call('PTTL', key) < tonumber(time) then redis.call('PEXPIREAT', key, time) end
end
write('zset', 'ZADD', 'hekate:homes', lastExpiry, home)
redis.call('ZREMRANGEBYSCORE', 'hekate:homes', '-inf', ARGV[3])
keepUntil('hekate:homes', lastExpiry)
for i = 5, #ARGV, 5 do
  local name, shape, text, expiry, revision = unpack(ARGV, i, i + 4)
  local key = 'hekate:' .. name
  if shape == 'string' then
    redis.call('SET', key, text)
    redis.call('PEXPIREAT', key, expiry)
  elseif tonumber(expiry) <= now then
    read('HDEL', key, home)
  else
    write('hash', 'HSET', key, home, text)
    if redis.call('HLEN', key) == 1 then redis.call('PEXPIREAT', key, expiry) else keepUntil(key, expiry) end
  end
  write('zset', 'ZADD', changesOf(home), revision, name)
end
redis.call('PEXPIREAT', changesOf(home), lastExpiry)
return headOf(home)
`;

const SIZES = `${PRELUDE}
local sizes = {}
for i = 2, #ARGV do
  local key = 'hekate:' .. ARGV[i]
  table.insert(sizes, read('HSTRLEN', key, ARGV[1]) or read('STRLEN', key) or 0)
end
return sizes
`;

/** How many values of each kind one audit checks. A kind with few values, such as quota, is checked every time. */
const AUDITED = 100;

function textOf({ key, value, expiresAt }: OwnValue, skewMs: number): string {
  return isPlain(key) ? String(JSON.parse(value)) : `{"expiresAt":${expiresAt + skewMs},"value":${value}}`;
}

/** The head to push from. A list of changes that is corrupt, or mostly of pruned keys, is deleted, and gives 0. */
export async function validHead({ db, redis, home }: Exchange, head: number, listed: number): Promise<number> {
  const { count, latestRevision } = ownTotals(db);
  if (head <= Math.max(latestRevision, Date.now() * 1000) && listed <= 2 * count + BATCH.values) return head;
  await redis.del(`hekate:changes:${home}`);
  return 0;
}

/** Pushes one batch of the changes after `head`, and returns the head that Redis has then. */
export async function pushBatch({ db, redis, home, skewMs }: Exchange, head: number): Promise<number> {
  const entries: (string | number)[] = [];
  let bytes = 0;
  for (const row of changedAfter(db, head, BATCH.values)) {
    if (bytes > BATCH.bytes) break;
    bytes += row.value.length;
    const shape = isPlain(row.key) ? "string" : "hash";
    entries.push(row.key, shape, textOf(row, skewMs), row.expiresAt + skewMs, row.revision);
  }
  const now = Date.now();
  const lastExpiry = Math.max(now, ownTotals(db).lastExpiry) + DAY;
  const reply = await redis.eval(PUSH, 0, home, head, now + skewMs, lastExpiry + skewMs, ...entries);
  return v.parse(revisionSchema, reply);
}

/**
 * Eviction removes single keys and leaves the head unchanged. So this checks that Redis still has the values that were
 * checked longest ago, and queues the missing ones for another push. Returns whether any was missing.
 */
export async function audit({ db, redis, home, skewMs }: Exchange, head: number): Promise<boolean> {
  const rows = dueForAudit(db, head, AUDITED);
  if (rows.length === 0) return false;

  const sizes = v.parse(v.array(v.number()), await redis.eval(SIZES, 0, home, ...rows.map(({ key }) => key)));
  const lost = rows.filter((row, index) => sizes[index] !== Buffer.byteLength(textOf(row, skewMs)));
  recordAudit(db, rows, lost);
  return lost.length > 0;
}
