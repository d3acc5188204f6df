import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { keyVariables } from "../config/resolve.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { insert } from "../store/rows.ts";
import { SECOND } from "../system/clock.ts";
import { withoutKeys } from "../system/credentials.ts";
import { HekateError } from "../system/errors.ts";
import { run } from "../system/run.ts";
import { oneLine } from "../system/text.ts";
import { desktopNotifier } from "./desktop.ts";

const LIMIT_MS = 10 * SECOND;

const noticeSchema = v.object({ kind: v.string(), message: v.string(), command: v.nullable(v.string()) });

export function queueNotification(db: Db, json: string): void {
  insert(db, "notices", { alert: json });
}

export function hasNotifications(db: Db): boolean {
  return db.query("SELECT 1 FROM notices").get() !== null;
}

/** Runs the user's `notify` command, or else the desktop's, for each queued alert. Each is removed first, so that none runs twice. */
export async function notifyAll(db: Db, config: Config): Promise<void> {
  const { notify } = config.alerts;
  const sql = "DELETE FROM notices WHERE id = (SELECT min(id) FROM notices) RETURNING alert";
  const take = () => db.query<{ alert: string }, []>(sql).get()?.alert;
  const withheld = Object.fromEntries(keyVariables(config).map((name) => [name, undefined]));
  for (let json = take(); json; json = take()) {
    const { kind, message, command } = v.parse(noticeSchema, JSON.parse(json));
    if (!notify) {
      const notifier = desktopNotifier();
      // A machine with no desktop session refuses, which is no fault.
      if (notifier)
        await run([...notifier, oneLine(message, 300)], {
          env: { ...withoutKeys(), ...withheld },
          timeoutMs: LIMIT_MS,
        });
      continue;
    }
    // A model wrote some of this text, so it goes in variables and never on the command line.
    const variables = { HEKATE_ALERT: kind, HEKATE_MESSAGE: oneLine(message, 1000), HEKATE_COMMAND: command ?? "" };
    const { code, stderr, timedOut } = await run(["sh", "-c", notify], {
      env: { ...withoutKeys(), ...withheld, ...variables },
      stdin: `${json}\n`,
      timeoutMs: LIMIT_MS,
      maxBytes: 4096,
    });
    const why = timedOut ? "it did not finish in 10 s" : oneLine(stderr) || `exit ${code}`;
    if (code !== 0) logError("notify", new HekateError(`the command failed for ${kind}: ${why}`));
  }
}
