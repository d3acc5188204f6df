import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { keyVariables } from "../config/resolve.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { SECOND } from "../system/clock.ts";
import { withoutKeys } from "../system/credentials.ts";
import { HekateError } from "../system/errors.ts";
import { run } from "../system/run.ts";
import { oneLine } from "../system/text.ts";

const LIMIT_MS = 10 * SECOND;

const noticeSchema = v.object({ kind: v.string(), message: v.string(), command: v.nullable(v.string()) });

/** Runs the user's `notify` command for each alert that waits. An alert is taken before it is run, so never twice. */
export async function notifyAll(db: Db, config: Config): Promise<void> {
  const { notify } = config.alerts;
  if (!notify) return;
  const take = db.query<{ alert: string }, []>(
    "DELETE FROM notices WHERE id = (SELECT min(id) FROM notices) RETURNING alert",
  );
  const withheld = Object.fromEntries(keyVariables(config).map((name) => [name, undefined]));
  for (let notice = take.get(); notice; notice = take.get()) {
    const { kind, message, command } = v.parse(noticeSchema, JSON.parse(notice.alert));
    // A model wrote some of this, so it is never part of the command line.
    const told = { HEKATE_ALERT: kind, HEKATE_MESSAGE: oneLine(message, 1000), HEKATE_COMMAND: command ?? "" };
    const { code, stderr, timedOut } = await run(["sh", "-c", notify], {
      env: { ...withoutKeys(), ...withheld, ...told },
      stdin: `${notice.alert}\n`,
      timeoutMs: LIMIT_MS,
      maxBytes: 4096,
    });
    const why = timedOut ? "it did not finish in 10 s" : oneLine(stderr) || `exit ${code}`;
    if (code !== 0) logError("notify", new HekateError(`the command failed for ${kind}: ${why}`));
  }
}
