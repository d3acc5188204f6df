// Takes epics. A claim only holds a place; an epic is stored, and so can start, when its grant comes.

import { version } from "../../package.json";
import { paths } from "../config/paths.ts";
import { NO_RECIPE } from "../config/recipe.ts";
import { freeBranchName, holdCommit, SENT_BASE } from "../git/refs.ts";
import { usableProviders } from "../planning/preflight.ts";
import type { Channel } from "../remote/channel.ts";
import { RemoteRefusal } from "../remote/channel.ts";
import { receiveCommits } from "../remote/commits.ts";
import type { RequestOf } from "../remote/protocol.ts";
import { tasksToRouteSchema } from "../remote/protocol.ts";
import { durableTransaction } from "../store/database.ts";
import { epicRowsSchema, insertEpicRows } from "../store/epic-rows.ts";
import { recordEvent } from "../store/events.ts";
import { MIGRATIONS } from "../store/migrations.ts";
import { waitUntil } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { lock } from "../system/lock.ts";
import { requestReconcile } from "../system/self.ts";
import { count } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import { requireRoutable } from "../tasks/add.ts";
import { addEpicNote, epicsToRun, epicWithId, hasEnded } from "../tasks/epics.ts";
import { requireOutsideContent } from "./pools.ts";
import type { Serving } from "./serving.ts";
import { cloneOf, servedEpic } from "./serving.ts";

export function takeEpics(serving: Serving) {
  const { db, most } = serving;
  const claimedAt = new Map<string, number>();

  /** One that waits for a person takes no place. */
  function running(): string[] {
    const open = epicsToRun(db).filter((epic) => epic.submittedBy && !hasEnded(epic) && !epic.stuck);
    return open.map(({ id }) => id);
  }

  function requirePlace(id: string): void {
    // A grant that comes later than this is still accepted.
    for (const [other, at] of claimedAt) if (Date.now() - at > timing().remoteRetry) claimedAt.delete(other);
    const others = new Set([...running(), ...claimedAt.keys()]).difference(new Set([id]));
    if (serving.stopping.aborted) throw new RemoteRefusal("busy", "it is stopping");
    if (others.size >= most.epics) throw new RemoteRefusal("busy", `it is busy with ${count(others.size, "epic")}`);
  }

  async function prepare({ repository, providerLimit, format }: RequestOf<"claim" | "grant">) {
    if (format > MIGRATIONS.length)
      throw new HekateError(`it runs Hekate ${version}, and cannot read the epic of a newer release`, {
        hint: "upgrade it",
      });
    const clone = cloneOf(serving, repository);
    return { clone, ...(await usableProviders(serving.config(), { ...clone, providerLimit })) };
  }

  return {
    load: () => ({ running: running().length, most: most.epics }),

    /** A grant that finds the worker gone ties its epic up until the worker is back. */
    awaitGrants: () => waitUntil(() => claimedAt.size === 0, timing().remoteAnswer),

    async claim(channel: Channel, request: RequestOf<"claim">): Promise<void> {
      const { epic: id, base } = request;
      const tasks = await channel.receive(tasksToRouteSchema);
      if (epicWithId(db, id))
        throw new HekateError(`it has another epic called ${id}`, { hint: "cancel this one, and start it anew" });
      // The place is asked for last, so that nobody waits for one only to be refused.
      const { clone, providers } = await prepare(request);
      requireRoutable(tasks, providers);
      requirePlace(id);
      claimedAt.set(id, Date.now());
      try {
        await channel.send("willing");
        await receiveCommits(channel, clone.repo, [base]);
        using lease = await serving.pools.lease(clone, NO_RECIPE);
        await requireOutsideContent(lease, base);
        await channel.send("claimed");
      } catch (error) {
        claimedAt.delete(id);
        throw error;
      }
    },

    async grant(channel: Channel, request: RequestOf<"grant">, host: string): Promise<void> {
      const { epic: id, base } = request;
      // Another home under the same name may not start it: the one that it was granted to may be running it.
      if (request.home !== serving.home && !epicWithId(db, id))
        throw new HekateError(`the epic was granted to another worker called ${serving.name}`);
      const { repo, gitDir } = cloneOf(serving, request.repository);
      await receiveCommits(channel, repo, [base]);
      const rows = await channel.receive(epicRowsSchema);

      using _turn = await lock(paths.remoteEpicLock(id));
      if (!epicWithId(db, id)) {
        const { providers, remarks } = await prepare(request);
        await holdCommit({ repo, gitDir }, id, SENT_BASE, base);
        const own = {
          repo,
          gitDir,
          branch: await freeBranchName(repo, id),
          submittedBy: host,
          searchPath: environment().searchPath,
          providers: providers.map(({ name }) => name),
          budget: rows.epic.budget ?? serving.config().agents.budget ?? null,
        };
        durableTransaction(db, () => {
          insertEpicRows(db, id, rows, own);
          for (const remark of remarks) addEpicNote(db, id, `On ${serving.name}, ${remark}`);
          recordEvent(db, "epic_accepted", { epic: id, worker: serving.name, from: host });
        });
        serving.log(`Took the epic ${id} from ${host}.`);
        requestReconcile();
      }
      if (servedEpic(serving, id).createdAt !== rows.epic.createdAt)
        throw new HekateError(`it has another epic called ${id}`);
      claimedAt.delete(id);
      serving.onChange();
      await channel.send("accepted");
    },
  };
}
