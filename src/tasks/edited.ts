// Apart from tasks.ts, whose schemas would slow down the hook that runs before each tool call.
import type { Db } from "../store/database.ts";

export function markEdited(db: Db, id: string): void {
  // Reading first spares every later call the write lock.
  if (db.query("SELECT 1 FROM tasks WHERE id = ? AND NOT edited").get(id))
    db.query("UPDATE tasks SET edited = 1 WHERE id = ?").run(id);
}
