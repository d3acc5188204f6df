// The user's approvals. Each covers only what the user was shown, and survives a later repair of the task.
import { type Db, transaction } from "../store/database.ts";
import { digest } from "../system/ids.ts";
import { type Task, updateTask } from "../tasks/tasks.ts";
import type { Flag } from "./flags/types.ts";

export type HoldReason = Pick<Flag, "reason" | "evidence">;

// The evidence may be a secret, so only its digest is stored.
const keyOf = ({ reason, evidence }: HoldReason) => digest(`${reason}\n${evidence}`);

export function isApproved(db: Db, { id, approvedTree }: Task, reason: HoldReason): boolean {
  const sql = "SELECT 1 FROM holds WHERE taskId = ? AND (approved OR tree = ?) AND matter = ?";
  return db.query(sql).get(id, approvedTree, keyOf(reason)) !== null;
}

/** Records why the task's tree is held. An earlier approval of the same tree does not cover the new reasons. */
export function recordHold(db: Db, { id, tree, approvedTree }: Task, reasons: HoldReason[]): void {
  transaction(db, () => {
    db.query("UPDATE holds SET approved = 1 WHERE taskId = ? AND tree = ?").run(id, approvedTree);
    db.query("DELETE FROM holds WHERE taskId = ? AND NOT approved").run(id);
    updateTask(db, id, { approvedTree: null });
    const insert = db.query("INSERT OR IGNORE INTO holds (taskId, tree, matter, approved) VALUES (?, ?, ?, 0)");
    for (const reason of reasons) insert.run(id, tree, keyOf(reason));
  });
}
