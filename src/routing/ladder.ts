// Which of a provider's models takes a task. Pure.

import type { Provider, Rung } from "../config/providers.ts";
import { onRung } from "../config/providers.ts";

type Climber = { complexity: number; leastLevel: number; faults: number };

/** How hard a task this model is good for, on the scale of complexity, so that providers can be compared. */
export function levelOf({ model, ladder, strength }: Provider): number {
  return ladder.slice(0, -1).find((rung) => rung.model === model)?.upTo ?? strength;
}

export const hasStrongerModel = ({ model, ladder }: Provider) => model !== ladder.at(-1)?.model;

type Circumstances = {
  /** The model that the router would start such a task on. */
  usual: string | undefined;
  attempts: number;
  /** The models that are out. */
  out: string[];
};

/** The weakest that is good enough. If that is out, the next stronger, and at last the next weaker. */
export function modelFor(
  { ladder }: Provider,
  task: Climber,
  { usual, attempts, out }: Circumstances,
): Rung | undefined {
  const isLastAttempt = task.faults > 0 && task.faults >= attempts - 1;
  const level = isLastAttempt ? 10 : Math.min(10, Math.max(task.complexity, task.leastLevel));
  const from = Math.max(
    ladder.findIndex(({ upTo }) => upTo >= level),
    ladder.findIndex(({ model }) => model === usual),
  );
  return [...ladder.slice(from), ...ladder.slice(0, from).reverse()].find(({ model }) => !out.includes(model));
}

/** Every model of these providers, weakest first, less those that are no stronger than an earlier provider. */
export function allModels(providers: Provider[]): Provider[] {
  return providers.flatMap((provider, index) => {
    const earlier = Math.max(0, ...providers.slice(0, index).map(({ strength }) => strength));
    const worthwhile = provider.ladder.filter(({ upTo }) => upTo > earlier || upTo === 10);
    return worthwhile.map((rung) => (rung.model === provider.model ? provider : onRung(provider, rung)));
  });
}
