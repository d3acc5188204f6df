// Sends an epic to the machine that keeps a copy of it.

import { join } from "node:path";
import { paths } from "../config/paths.ts";
import { commitTree } from "../git/commits.ts";
import { git } from "../git/git.ts";
import { refs } from "../git/refs.ts";
import { treeOf } from "../git/repository.ts";
import type { Channel } from "../remote/channel.ts";
import { sendCommits } from "../remote/commits.ts";
import type { Fetched, RequestOf } from "../remote/protocol.ts";
import { diffRangeOf } from "../reporting/diff-range.ts";
import { localFolders } from "../reporting/report-markdown.ts";
import { agentView } from "../reporting/status.ts";
import { isAtRest } from "../scheduler/wait.ts";
import { readEpicRows } from "../store/epic-rows.ts";
import { eventsToCopy } from "../store/events.ts";
import { HekateError } from "../system/errors.ts";
import { digest } from "../system/ids.ts";
import { shellQuote } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { logSizes } from "../tasks/log.ts";
import { noticeOf } from "../tasks/session-notices.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import type { Serving } from "./serving.ts";
import { servedEpic } from "./serving.ts";

/** A fetch brings at most this much of the logs, so that a status never waits for a long one. */
const LOG_BYTES = 4 * 1024 * 1024;

const limitOf = ({ id, repo }: Epic, maxBytes: number) => ({
  maxBytes,
  remedy: `fetch it yourself with git fetch WORKER:${shellQuote(repo)} '+${refs.all(id)}/*:${refs.all(id)}/*'`,
});

export async function sendCopy(channel: Channel, serving: Serving, request: RequestOf<"fetch">): Promise<void> {
  const { db } = serving;
  const epic = servedEpic(serving, request.epic);
  const { id, repo } = epic;
  // The rows are read first. The refs and the logs can then only be ahead of them.
  const { rows, ...state } = db.transaction(() => ({
    rows: readEpicRows(db, id),
    events: eventsToCopy(db, id, request.eventId),
    notice: noticeOf(db, id),
    atRest: isAtRest(db, id),
    agents: allWorkers(db)
      .filter(({ epicId, taskId }) => epicId === id && taskId)
      .map((worker) => agentView(db, worker)),
  }))();
  rows.epic.requestContext = null;
  const listing = await git(repo, [
    "for-each-ref",
    "--format=%(refname) %(objectname)",
    refs.tip(id),
    refs.work(id, ""),
  ]);
  const heads: Record<string, string> = Object.fromEntries(
    listing
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split(" ")),
  );
  const current = digest(JSON.stringify([rows, heads]));
  const changed = current === request.digest ? undefined : { rows, refs: heads };
  const { parts, more } = await logsBeyond(id, request.logs);

  const logs = parts.map(({ name, from, bytes }) => ({ name, from, length: bytes.length }));
  await channel.send({
    ...state,
    digest: current,
    changed,
    folders: localFolders(epic),
    logs,
    moreLogs: more,
  } satisfies Fetched);
  await channel.sendBytes(Bun.gzipSync(Buffer.concat(parts.map(({ bytes }) => bytes))));
  if (changed) await sendCommits(channel, repo, Object.values(heads), limitOf(epic, request.maxBytes));
}

async function logsBeyond(epicId: string, known: Record<string, number>) {
  const parts: { name: string; from: number; bytes: Uint8Array }[] = [];
  let room = LOG_BYTES;
  for (const [name, size] of Object.entries(logSizes(epicId))) {
    const from = known[name] ?? 0;
    if (size <= from) continue;
    const to = Math.min(size, from + room);
    parts.push({
      name,
      from,
      bytes: await Bun.file(join(paths.logs(epicId), name))
        .slice(from, to)
        .bytes(),
    });
    room -= to - from;
    if (room === 0) break;
  }
  return { parts, more: room === 0 };
}

export async function sendSnapshot(channel: Channel, serving: Serving, request: RequestOf<"snapshot">): Promise<void> {
  const epic = servedEpic(serving, request.epic);
  const task = tasksOf(serving.db, epic.id).find(({ id }) => id === request.task);
  if (!task?.base) throw new HekateError(`${request.task} has no work yet`);
  const [, work] = await diffRangeOf({ db: serving.db, config: serving.config() }, epic, task);
  const commit = await commitTree(epic.repo, {
    tree: await treeOf(epic.repo, work),
    parents: [task.base],
    message: "Work so far",
  });
  await channel.send(commit);
  await sendCommits(channel, epic.repo, [commit], limitOf(epic, request.maxBytes));
}
