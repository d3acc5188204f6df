// Fetches what the copy of an epic lacks: its rows, events, notice, logs and commits.

import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { git, tryGit } from "../git/git.ts";
import { refs, removeRefLocks } from "../git/refs.ts";
import { isAncestor, resolveCommit } from "../git/repository.ts";
import { followTip } from "../landing/advance-tip.ts";
import type { Channel } from "../remote/channel.ts";
import { RemoteRefusal } from "../remote/channel.ts";
import { bundleLimit, receiveCommits } from "../remote/commits.ts";
import type { Fetched } from "../remote/protocol.ts";
import { fetchedSchema } from "../remote/protocol.ts";
import type { Db } from "../store/database.ts";
import { replaceEpicRows } from "../store/epic-rows.ts";
import { appendCopiedEvents } from "../store/events.ts";
import { explain } from "../system/errors.ts";
import type { Epic } from "../tasks/epics.ts";
import { changeCopy, getGrant, updateGrant } from "../tasks/grants.ts";
import { logSizes } from "../tasks/log.ts";
import { announce, announceTask } from "../tasks/session-notices.ts";
import { callOwner } from "./owner.ts";

export async function fetchCopy(db: Db, config: Config, epic: Epic, anew: boolean): Promise<void> {
  const { id } = epic;
  const before = getGrant(db, id);
  const request = { epic: id, digest: anew ? "" : before.digest, eventId: before.eventId, logs: logSizes(id) };
  await using channel = await callOwner(db, config, epic, { kind: "fetch", ...request, maxBytes: bundleLimit(config) });
  const fetched = await channel.receive(fetchedSchema);
  appendToLogs(id, fetched.logs, Bun.gunzipSync(new Uint8Array(await channel.receiveBytes())));

  // The code comes before the rows, so that no row names a commit that is not here without `missingCode` saying why.
  const { changed } = fetched;
  const missingCode = changed ? await fetchCode(db, channel, epic, changed.refs) : before.missingCode;
  const notice = fetched.notice?.text ?? "";
  changeCopy(db, id, () => {
    // The user has given the epic up meanwhile.
    if (getGrant(db, id).abandoned) return;
    if (changed) replaceEpicRows(db, id, changed.rows);
    appendCopiedEvents(db, fetched.events);
    if (notice !== before.notice) passOnNotice(db, id, fetched.notice);
    updateGrant(db, id, {
      missingCode,
      notice,
      digest: fetched.digest,
      eventId: fetched.events.at(-1)?.id ?? before.eventId,
      agents: JSON.stringify(fetched.agents),
      folders: JSON.stringify(fetched.folders),
      atRest: fetched.atRest ? 1 : 0,
      moreLogs: fetched.moreLogs ? 1 : 0,
    });
  });
}

function passOnNotice(db: Db, epicId: string, notice: Fetched["notice"]): void {
  if (notice?.taskId) announceTask(db, { id: notice.taskId, epicId }, notice.text);
  else announce(db, epicId, notice?.text);
}

function appendToLogs(epicId: string, parts: Fetched["logs"], bytes: Uint8Array): void {
  const sizes = logSizes(epicId);
  let at = 0;
  for (const { name, from, length } of parts) {
    mkdirSync(paths.logs(epicId), { recursive: true, mode: 0o700 });
    // The log may have been pruned meanwhile.
    if ((sizes[name] ?? 0) === from)
      appendFileSync(join(paths.logs(epicId), name), bytes.subarray(at, at + length), { mode: 0o600 });
    at += length;
  }
}

/** Moves the tip, the tasks' refs and the branch to where the owner has them. Returns why not, if they cannot come. */
async function fetchCode(db: Db, channel: Channel, epic: Epic, sent: Record<string, string>): Promise<string | null> {
  const { id, repo, branch } = epic;
  if (!existsSync(repo)) return `the repository ${repo} is gone`;
  try {
    await receiveCommits(channel, repo, Object.values(sent));
  } catch (error) {
    if (error instanceof RemoteRefusal) return explain(error);
    throw error;
  }

  const own = Object.entries(sent).filter(([ref]) => /^[\w./-]+$/.test(ref) && ref.startsWith(`${refs.all(id)}/`));
  const formerTip = await resolveCommit(repo, refs.tip(id));
  // Only the holder of the copy's lock writes these refs.
  removeRefLocks(
    epic,
    own.map(([ref]) => ref),
  );
  await git(repo, ["update-ref", "--stdin"], {
    stdin: own.map(([ref, commit]) => `update ${ref} ${commit}\n`).join(""),
  });
  const tip = sent[refs.tip(id)];
  if (!tip) return null;
  // An epic that has started again from an amended commit has a tip that its branch cannot follow.
  const isOutdated = formerTip && !(await isAncestor(repo, formerTip, tip));
  if (isOutdated && (await resolveCommit(repo, `refs/heads/${branch}`)) === formerTip)
    await tryGit(repo, ["branch", "-D", branch]);
  await followTip(db, epic);
  return null;
}
