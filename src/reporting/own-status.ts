// The status as a person in one repository wants it. `status --json` has none of this.

import type { Config } from "../config/config.ts";
import type { Db } from "../store/database.ts";
import { epicsOfRepository } from "../tasks/epics.ts";
import { progressOfEpics } from "../tasks/progress.ts";
import { withShortIds } from "../tasks/short-ids.ts";
import type { StatusDocument } from "./status.ts";
import { statusDocument } from "./status.ts";

/** `elsewhere` counts the open epics of other repositories. */
export type OwnStatus = StatusDocument & { elsewhere?: { open: number; waiting: number } };

export function statusOfRepository(db: Db, config: Config, gitDir: string): OwnStatus {
  const own = epicsOfRepository(db, gitDir);
  const latest = own.filter(({ tidy }) => tidy).slice(-10);
  const others = progressOfEpics(db).filter(
    (epic) => epic.gitDir !== gitDir && epic.status !== "complete" && epic.status !== "failed",
  );
  return {
    ...statusDocument(
      db,
      config,
      own.filter((epic) => !epic.tidy || latest.includes(epic)),
    ),
    elsewhere: { open: others.length, waiting: others.filter(({ stuck, waiting }) => stuck || waiting > 0).length },
  };
}

export function withShortCommands(db: Db, cwd: string, status: OwnStatus): OwnStatus {
  const alerts = status.alerts.map((alert) => ({
    ...alert,
    command: alert.command && withShortIds(db, cwd, alert.command),
  }));
  return { ...status, alerts };
}
