// A task that a model has failed moves to a stronger one: of the same provider if it has one, and else of the next.

import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { onModel } from "../config/providers.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { capableOf } from "../routing/bands.ts";
import { hasStrongerModel, levelOf } from "../routing/ladder.ts";
import type { Db } from "../store/database.ts";
import { attemptsOf } from "./attempts.ts";
import { getEpic } from "./epics.ts";
import type { Task, TaskChanges } from "./tasks.ts";

/** The provider of the task's last attempt, with that attempt's model. Undefined if the epic no longer has it. */
export function lastProviderOf(db: Db, config: Config, task: Task): Provider | undefined {
  const last = attemptsOf(db, task.id).at(-1);
  const provider = providersOf(config, getEpic(db, task.epicId)).find(({ name }) => name === last?.provider);
  return provider && last && onModel(provider, last.model);
}

export function movingUpFrom(provider: Provider): TaskChanges {
  return { leastLevel: levelOf(provider) + 1, ...(!hasStrongerModel(provider) && { outgrew: provider.name }) };
}

/** Whether a stronger model could take the task now. */
export function canMoveUp(db: Db, config: Config, task: Task, from: Provider): boolean {
  if (hasStrongerModel(from)) return true;
  const providers = providersOf(config, getEpic(db, task.epicId));
  const stronger = providers.slice(providers.findIndex(({ name }) => name === from.name) + 1);
  return !task.pin && capableOf(task.complexity, stronger).some((provider) => !availabilityOf(db, provider).error);
}
