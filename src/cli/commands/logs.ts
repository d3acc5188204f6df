import { openReconciled } from "../../actions/context.ts";
import { findEpicOrTask } from "../../actions/resolve-id.ts";
import { entriesOf, readLines } from "../../reporting/log-reader.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import type { Db } from "../../store/database.ts";
import { parseJson } from "../../system/files.ts";
import { TIMING } from "../../system/timing.ts";
import { getEpic, hasEnded } from "../../tasks/epics.ts";
import { logPath } from "../../tasks/log.ts";
import { getTask } from "../../tasks/tasks.ts";
import { allWorkers } from "../../tasks/workers.ts";
import { epicOrTaskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { jsonStream, narrate, writeOut } from "../output.ts";
import { conversation } from "../view/conversation.ts";
import { pageFor } from "../view/page.ts";

const POLL_MS = 150;

/** Whether more may be logged without a person's doing. A lander writes its line after the task has landed. */
function goesOn(db: Db, epicId: string, taskId: string | undefined): boolean {
  const epic = getEpic(db, epicId);
  const writers = allWorkers(db).filter((worker) => worker.epicId === epicId);
  if (writers.some((worker) => worker.role === "lander" || worker.taskId === (taskId ?? null))) return true;
  if (hasEnded(epic) || epic.stuck) return false;
  return !taskId || ["ready", "working", "verifying", "queued"].includes(getTask(db, taskId).state);
}

function writerFor(json: boolean, follow: boolean, full: boolean) {
  if (json) {
    const stream = jsonStream(follow ? "lines" : "list");
    // A process that was killed may have left half a line.
    return { ...stream, write: (lines: string[]) => stream.write(lines.filter((line) => parseJson(line))) };
  }
  const word = conversation(pageFor(process.stdout), full);
  const textOf = (lines: string[]) => lines.flatMap(entriesOf).flatMap(word);
  return { write: (lines: string[]) => writeOut([...textOf(lines), ""].join("\n")), end() {} };
}

export default command({
  summary: "Show a task's log as a conversation, or an epic's own",
  examples: ["hekate logs oauth.tokens", "hekate logs tokens --follow"],
  args: {
    ...epicOrTaskArgument,
    follow: { type: "boolean", alias: "f", description: "Go on, across attempts, until the task ends or needs you" },
    full: { type: "boolean", description: "Show up to 8,000 characters of each prompt, tool input and result" },
    json: { ...jsonFlag.json, description: "Print the raw events: a list, or with --follow JSON lines" },
  },
  async run({ id, json = false, follow = false, full = false }) {
    const { db, config } = await openReconciled();
    const { epic, task } = await findEpicOrTask(db, id);
    const output = writerFor(json, follow, full);

    let [offset, reconciledAt] = [0, Date.now()];
    for (;;) {
      // Asked before the read, so that what was logged last is not missed.
      const waiting = follow && goesOn(db, epic.id, task?.id);
      const { lines, next } = readLines(logPath(epic.id, task?.key), offset);
      await output.write(lines);
      if (next === offset && !waiting) break;
      if (next === offset) await Bun.sleep(POLL_MS);
      offset = next;
      if (Date.now() - reconciledAt < TIMING.heartbeat) continue;
      await reconcile(db, config);
      reconciledAt = Date.now();
    }
    await output.end();

    if (offset > 0) return;
    if (!task) narrate.log(`${epic.id} has no log of its own. A task's is shown by hekate logs ${epic.id}.TASK.`);
    else if (task.provider && epic.tidy) narrate.log(`The log of ${task.id} has been pruned.`);
    else narrate.log(`${task.id} has no log yet${task.reason && `: ${task.reason}`}.`);
  },
});
