import type { Provider } from "../../src/config/providers.ts";
import { capableOf, nearestBand } from "../../src/routing/bands.ts";
import { LIKELY } from "../../src/routing/forecast.ts";
import { type Features, KEPT, type PastResult, type RoutingHistory } from "../../src/routing/history.ts";
import { chooseProvider, routeFor } from "../../src/routing/router.ts";
import { MINUTE } from "../../src/system/clock.ts";
import { PROVIDERS, type World } from "./worlds.ts";

const TASKS = 600;
/** Costs are compared from here on. */
const LEARNING = 200;
/** Tasks routed together, before any of their results is known. */
const AT_ONCE = 4;

const COMPLEXITIES = [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 10];
const KINDS = ["feature", "feature", "feature", "feature", "bugfix", "bugfix", "refactor", "refactor", "test", "docs"];

/** `luck` decides each attempt and `size` scales the tokens, the same under every policy. */
type Task = { id: string; features: Features; late: boolean; size: number; luck: number[] };

function taskOf(seed: number, index: number): Task {
  const id = `epic-${seed}.task-${index}`;
  const draw = (what: string) => Number(Bun.hash(`${id}/${what}`) >> 11n) / 2 ** 53;
  const pick = <Item>(what: string, items: Item[]) => items[Math.floor(draw(what) * items.length)] as Item;
  const kind = pick("kind", KINDS);
  const features = {
    complexity: pick("complexity", COMPLEXITIES),
    kind,
    tests: kind === "test" || draw("tests") < 0.25,
    files: pick("files", [1, 1, 1, 2, 2, 3, 3, 4, 6, 9]),
  };
  return { id, features, late: index >= TASKS / 2, size: 3 ** (2 * draw("size") - 1), luck: ["1", "2", "3"].map(draw) };
}

/** The three attempts that a task may get. One that has failed is harder than its features say. */
function attemptsOf(world: World, { features, late }: Task, first: Provider) {
  const stronger = PROVIDERS[PROVIDERS.indexOf(first) + 1] ?? first;
  const attempt = (provider: Provider, ease: number) => {
    const { input, cached, output } = provider.price;
    // Another mix of tokens, and another growth with complexity, than the router guesses.
    const usd = (0.04 * input + 0.4 * cached + 0.01 * output) * features.complexity;
    const chance = world.chance(provider.name, features, late) * ease;
    return { provider: provider.name, chance, usd: usd * (world.wordiness?.[provider.name] ?? 1) };
  };
  return [attempt(first, 1), attempt(first, 0.6), attempt(stronger, 0.7)];
}

function likelyFor(world: World, { features, late }: Task): Provider[] {
  return capableOf(features.complexity, PROVIDERS).filter(({ name }) => world.chance(name, features, late) >= LIKELY);
}

/** The router's rule with the true chances and costs. */
function oracle(task: Task, world: World): Provider | undefined {
  const landedUsd = (provider: Provider) => {
    let [usd, open] = [0, 1];
    for (const attempt of attemptsOf(world, task, provider))
      [usd, open] = [usd + open * attempt.usd, open * (1 - attempt.chance)];
    return usd / (1 - open);
  };
  const chance = ({ name }: Provider) => world.chance(name, task.features, task.late);
  const [cheapest] = likelyFor(world, task).sort((a, b) => landedUsd(a) - landedUsd(b));
  return cheapest ?? capableOf(task.features.complexity, PROVIDERS).sort((a, b) => chance(b) - chance(a))[0];
}

export const POLICIES = {
  learned: ({ features, id }, _, experience) => chooseProvider(features, PROVIDERS, experience, id)?.provider,
  bands: ({ features }) => nearestBand(features.complexity, PROVIDERS),
  claude: () => PROVIDERS.at(-1),
  oracle,
} satisfies Record<string, (task: Task, world: World, experience: RoutingHistory) => Provider | undefined>;

export type Policy = keyof typeof POLICIES;

/** One run, from no history. */
export function simulate(world: World, policy: Policy, seed: number) {
  const results: PastResult[] = [];
  const ended: { reachable: boolean; atFirst: boolean; landed: boolean; usd: number }[] = [];
  let trials = 0;
  let experience: RoutingHistory = { results: [], now: 0 };

  for (let index = 0; index < TASKS; index++) {
    const [task, now] = [taskOf(seed, index), index * 30 * MINUTE];
    if (policy === "learned" && index % AT_ONCE === 0) experience = { results: recent(results), now };
    const first = POLICIES[policy](task, world, experience);
    if (!first) throw new Error(`${policy} found no provider for ${task.id}`);
    if (policy === "learned" && first !== routeFor(task.features, PROVIDERS, experience)?.provider) trials++;

    const end = { reachable: likelyFor(world, task).length > 0, atFirst: false, landed: false, usd: 0 };
    for (const [turn, { provider, chance, usd }] of attemptsOf(world, task, first).entries()) {
      const success = (task.luck[turn] ?? 1) < chance;
      const spent = usd * task.size;
      results.push({
        at: now,
        provider,
        features: task.features,
        first: turn === 0,
        success,
        durationMs: 0,
        usd: spent,
      });
      Object.assign(end, { atFirst: success && turn === 0, landed: success, usd: end.usd + spent });
      if (success) break;
    }
    ended.push(end);
  }

  const share = (tasks: typeof ended, what: "atFirst" | "landed") =>
    tasks.filter((end) => end[what]).length / tasks.length;
  const landedUsd = (tasks: typeof ended) =>
    tasks.reduce((sum, { usd }) => sum + usd, 0) / tasks.filter(({ landed }) => landed).length;
  return {
    /** Among the tasks for which some provider is likely to succeed. */
    firstRate: share(
      ended.filter(({ reachable }) => reachable),
      "atFirst",
    ),
    failRate: 1 - share(ended, "landed"),
    usd: landedUsd(ended),
    learnedUsd: landedUsd(ended.slice(LEARNING)),
    trialRate: trials / TASKS,
  };
}

/** What the database would have kept. */
function recent(results: PastResult[]): PastResult[] {
  const seen = new Map<string, number>();
  const isKept = ({ provider }: PastResult) =>
    (seen.set(provider, (seen.get(provider) ?? 0) + 1).get(provider) ?? 0) <= KEPT.results;
  return results.toReversed().filter(isKept).reverse();
}
