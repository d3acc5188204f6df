import { existsSync } from "node:fs";
import * as v from "valibot";
import { checksOfAttempt } from "../checks/attempt-checks.ts";
import type { Db } from "../store/database.ts";
import { eventsOfEpic } from "../store/events.ts";
import { redact } from "../system/redact.ts";
import { printable } from "../system/text.ts";
import { attemptsOf } from "../tasks/attempts.ts";
import { outputFileHere } from "../tasks/log.ts";
import type { Task } from "../tasks/tasks.ts";

const checkSchema = v.object({
  kind: v.literal("check_ran"),
  at: v.number(),
  command: v.string(),
  passed: v.boolean(),
  duration_ms: v.number(),
  excerpt: v.optional(v.string(), ""),
  /** Names the whole output, where the excerpt is not all of it. */
  output: v.optional(v.number()),
});
const verdictSchema = v.variant("kind", [
  checkSchema,
  v.object({
    kind: v.literal("review_done"),
    at: v.number(),
    provider: v.string(),
    verdict: v.string(),
    confidence: v.number(),
    findings: v.array(v.string()),
  }),
  v.object({ kind: v.literal("task_flagged"), at: v.number(), reasons: v.array(v.string()) }),
]);
export type Verdict = v.InferOutput<typeof verdictSchema>;

const checksOf = (db: Db, task: Task) => attemptsOf(db, task.id).flatMap(({ id }) => checksOfAttempt(db, id));

/** Oldest first. An earlier release filed no checks under a task: its events tell of those on the latest tree. */
function verdictsOf(db: Db, task: Task): Verdict[] {
  const checks = checksOf(db, task).map(({ id, at, command, passed, durationMs, excerpt, outputFile }): Verdict => {
    const output = outputFile ? id : undefined;
    return { kind: "check_ran", at, command, passed: passed === 1, duration_ms: durationMs, excerpt, output };
  });
  const events = eventsOfEpic(db, task.epicId, "check_ran", "review_done", "task_flagged").filter((event) =>
    event.type === "check_ran" ? checks.length === 0 && event.data.tree === task.tree : event.task === task.id,
  );
  const logged = events.flatMap(({ type, at, data }) => {
    const verdict = v.safeParse(verdictSchema, { ...data, kind: type, at: Date.parse(at) });
    return verdict.success ? [verdict.output] : [];
  });
  return [...checks, ...logged].sort((a, b) => a.at - b.at);
}

/** What the page shows of a task beyond its status. */
export function taskDetail(db: Db, task: Task) {
  const { description, acceptance, files, summary } = task;
  return { description, acceptance, files, summary, verdicts: verdictsOf(db, task) };
}
export type TaskDetail = ReturnType<typeof taskDetail>;

export async function wholeOutput(db: Db, task: Task, check: number): Promise<string> {
  const recorded = checksOf(db, task).find(({ id }) => id === check)?.outputFile;
  const path = recorded && outputFileHere(recorded);
  if (!path || !existsSync(path)) return "This output has been pruned with the epic's logs.\n";
  return redact(printable(await Bun.file(path).text()));
}
