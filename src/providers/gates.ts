// What every tool call of an agent asks first. The answer is nearly always no, and then its standing is not worked out.
import type { Provider } from "../config/providers.ts";
import type { Db } from "../store/database.ts";

/** False only when the provider's standing cannot stop its agents: no mark, no cap reached, and no word from a peer. */
export function mayStopAgents(db: Db, { name, quota }: Provider): boolean {
  const sql = `SELECT 1 FROM health WHERE provider = ?1 AND state != 'ready'
    UNION ALL SELECT 1 FROM quotaWindows WHERE provider = ?1 AND used >= ?2
    UNION ALL SELECT 1 FROM peerValues WHERE key IN ('health:' || ?1, 'quota:' || ?1 || ':' || ?3)`;
  return db.query(sql).get(name, quota?.limit ?? null, quota?.unit ?? null) !== null;
}
