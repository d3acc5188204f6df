// A finding becomes a lesson once the rejected change has been repaired and has passed review.
import { addLesson } from "../memory/lessons.ts";
import { knownRepository } from "../memory/repository.ts";
import type { Db } from "../store/database.ts";
import { oneLine } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import type { WorkerContext } from "../tasks/workers.ts";

const MAX_LESSONS = 3;

export function recordFindings(db: Db, { id, tree }: Task, findings: string[]): void {
  for (const text of findings)
    db.query("INSERT OR REPLACE INTO findings (taskId, text, tree) VALUES (?, ?, ?)").run(id, text, tree);
}

export async function learnFromRepair({ db, config }: WorkerContext, epic: Epic, task: Task): Promise<void> {
  // If the same tree passes a second review, nothing was repaired.
  const repaired = db
    .query<{ text: string }, [string, string | null, number]>(
      "SELECT text FROM findings WHERE taskId = ? AND tree != ? ORDER BY rowid LIMIT ?",
    )
    .all(task.id, task.tree, MAX_LESSONS);
  for (const { text } of repaired) {
    addLesson(db, config.memory, {
      repository: await knownRepository(db, epic.repo),
      source: "review",
      advice: `A review sent "${oneLine(task.title, 80)}" back for this: ${text}`,
      topic: task.files.join(" "),
      task: task.id,
    });
  }
  db.query("DELETE FROM findings WHERE taskId = ?").run(task.id);
}
