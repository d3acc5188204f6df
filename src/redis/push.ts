import * as v from "valibot";
import { transaction } from "../store/database.ts";
import { NEXT_REVISION } from "../store/shared-values.ts";
import { DAY, SECOND } from "../system/clock.ts";
import { BATCH, type Exchange, isPlain, PRELUDE, revisionSchema } from "./layout.ts";

type Row = { key: string; value: string; expiresAt: number; revision: number };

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

/** The values of each kind that one audit looks for. Kinds with few, such as quota, are thus seen to every time. */
const AUDITED = 100;

function textOf({ key, value, expiresAt }: Row, skewMs: number): string {
  return isPlain(key) ? String(JSON.parse(value)) : `{"expiresAt":${expiresAt + skewMs},"value":${value}}`;
}

/** The revision of this home's newest change. */
export function latestRevision({ db }: Exchange): number {
  return Number(db.query("SELECT max(revision) FROM ownValues").values()[0]?.[0]);
}

/** The head to push from: 0 once a list of changes that is corrupt, or mostly of pruned keys, has been dropped. */
export async function validHead(exchange: Exchange, head: number, listed: number): Promise<number> {
  const { db, redis, home } = exchange;
  const kept = Number(db.query("SELECT count(*) FROM ownValues").values()[0]?.[0]);
  if (head <= Math.max(latestRevision(exchange), Date.now() * 1000) && listed <= 2 * kept + BATCH.values) return head;
  await redis.del(`hekate:changes:${home}`);
  return 0;
}

/** Pushes one batch of the changes after `head`, and returns the head that Redis has then. */
export async function pushBatch({ db, redis, home, skewMs }: Exchange, head: number): Promise<number> {
  const rows = db
    .query<Row, [number, number]>("SELECT * FROM ownValues WHERE revision > ? ORDER BY revision LIMIT ?")
    .all(head, BATCH.values);
  const entries: (string | number)[] = [];
  let bytes = 0;
  for (const row of rows) {
    if (bytes > BATCH.bytes) break;
    bytes += row.value.length;
    const shape = isPlain(row.key) ? "string" : "hash";
    entries.push(row.key, shape, textOf(row, skewMs), row.expiresAt + skewMs, row.revision);
  }
  const now = Date.now();
  const lastExpiry = Math.max(now, Number(db.query("SELECT max(expiresAt) FROM ownValues").values()[0]?.[0])) + DAY;
  const reply = await redis.eval(PUSH, 0, home, head, now + skewMs, lastExpiry + skewMs, ...entries);
  return v.parse(revisionSchema, reply);
}

/**
 * Eviction takes single keys and leaves the head as it was. This looks for the pushed values that were seen longest
 * ago, and makes a new change of each that is gone. Returns whether any was.
 */
export async function audit({ db, redis, home, skewMs }: Exchange, head: number): Promise<boolean> {
  const oldest = db.query<Row, [string, number, number, number]>(
    `SELECT * FROM ownValues INDEXED BY ownValuesByAudit
     WHERE kind = ? AND revision <= ? AND expiresAt > ? ORDER BY auditedAt LIMIT ?`,
  );
  const rows = db
    .query<{ kind: string }, []>("SELECT DISTINCT kind FROM ownValues")
    .all()
    .flatMap(({ kind }) => oldest.all(kind, head, Date.now() + SECOND, AUDITED));
  if (rows.length === 0) return false;

  const sizes = v.parse(v.array(v.number()), await redis.eval(SIZES, 0, home, ...rows.map(({ key }) => key)));
  const lost = rows.filter((row, index) => sizes[index] !== Buffer.byteLength(textOf(row, skewMs)));
  const now = Date.now();
  transaction(db, () => {
    for (const { key } of rows) db.query("UPDATE ownValues SET auditedAt = ? WHERE key = ?").run(now, key);
    for (const { key } of lost)
      db.query(`UPDATE ownValues SET revision = ${NEXT_REVISION} WHERE key = $key`).run({ key, now });
  });
  return lost.length > 0;
}
