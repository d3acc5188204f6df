// Chooses a task's reviewers and their order, and tracks how often the first reviewer's verdict is final.

import { claudeFamilyOf } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import { allModels, hasStrongerModel, levelOf } from "../routing/ladder.ts";
import type { Db } from "../store/database.ts";
import type { Task } from "../tasks/tasks.ts";

export type ReviewerOrder = {
  /** In the order in which they are asked. */
  reviewers: Provider[];
  /** How many may give an opinion. One that is down does not count. */
  opinions: number;
  /** The first reviewer has a poor record, and is asked only to update it; its verdict does not end the cascade. */
  samplingFirstReviewer: boolean;
  /** The reviewer whose record this task adds to. */
  first: Provider | undefined;
};

const HARD = 8;
const bandOf = (complexity: number) => (complexity <= 4 ? "1-4" : complexity < HARD ? "5-7" : "8-10");

/** Cheapest first. A hard task starts with a provider that may take hard tasks itself. */
export function reviewerOrderFor(complexity: number, providers: Provider[], leastLevel = 0): ReviewerOrder {
  const least = complexity < HARD ? leastLevel : HARD;
  const able = allModels(providers.filter(({ maxComplexity }) => complexity < HARD || maxComplexity >= HARD)).filter(
    (provider) => !hasStrongerModel(provider) || levelOf(provider) >= least,
  );
  const [first, ...rest] = able.length > 0 ? able : providers.slice(-1);
  // A provider with no complexity band is a fallback, for reviews as for tasks.
  const reviewers = first ? [first, ...rest.toSorted((a, b) => Number(!a.band) - Number(!b.band))] : [];
  return { reviewers, opinions: complexity <= 4 ? 2 : 3, samplingFirstReviewer: false, first };
}

const makerOf = ({ name, model }: Provider) =>
  claudeFamilyOf(model) ? "Anthropic" : /^(gpt|codex)-/.test(model) ? "OpenAI" : name;

/** A model shares its blind spots with its kin. So a user with several runtimes has another maker's review first. */
function orderForAuthor(task: Pick<Task, "complexity" | "provider">, providers: Provider[]): ReviewerOrder {
  const order = reviewerOrderFor(task.complexity, providers);
  const author = providers.find(({ name }) => name === task.provider);
  if (!author || providers.every(({ runtime }) => runtime === author.runtime)) return order;
  const isKin = (provider: Provider) => makerOf(provider) === makerOf(author);
  const others = reviewerOrderFor(
    task.complexity,
    providers.filter((provider) => !isKin(provider)),
  );
  return { ...others, reviewers: [...others.reviewers, ...order.reviewers.filter(isKin)] };
}

/** For a flagged change: above the usual first reviewer, and no weaker than its author. The rest are asked if those are down. */
export function strongerReviewerOrder(
  task: Pick<Task, "complexity" | "provider">,
  providers: Provider[],
): ReviewerOrder {
  const { reviewers } = reviewerOrderFor(task.complexity, providers);
  const author = reviewers.findIndex(
    (each) => each.name === task.provider && (!hasStrongerModel(each) || levelOf(each) >= task.complexity),
  );
  const from = Math.min(Math.max(1, author), reviewers.length - 1);
  const stronger = reviewers.slice(from);
  return {
    reviewers: [...stronger, ...reviewers.slice(0, from).reverse()],
    opinions: Math.min(2, stronger.length),
    samplingFirstReviewer: false,
    first: undefined,
  };
}

const RECORD = { length: 10, least: 6 };
const SAMPLE_ONE_IN = 5n;

type ReviewedTask = Pick<Task, "id" | "kind" | "complexity" | "provider">;
const categoryOf = ({ kind, complexity }: ReviewedTask) => `${kind} ${bandOf(complexity)}`;
const reviewerOf = ({ name, model }: Provider) => `${name} ${model}`;

/** If the first reviewer's verdict is seldom final, it is asked last, except for a sample of tasks. */
export function learnedReviewerOrder(db: Db, task: ReviewedTask, providers: Provider[]): ReviewerOrder {
  const order = orderForAuthor(task, providers);
  const [first, ...rest] = order.reviewers;
  if (!first || rest.length === 0) return order;
  const record = db
    .query<{ settled: number }, [string, string, number]>(
      "SELECT settled FROM firstOpinions WHERE reviewer = ? AND sort = ? ORDER BY id DESC LIMIT ?",
    )
    .all(reviewerOf(first), categoryOf(task), RECORD.length);
  if (record.filter(({ settled }) => !settled).length < RECORD.least) return order;
  // Sample by the task's id, so that its prefetch and its review get the same order.
  if (BigInt(Bun.hash(task.id)) % SAMPLE_ONE_IN === 0n) return { ...order, samplingFirstReviewer: true };
  return { ...order, reviewers: [...rest, first], opinions: order.opinions - 1, first: undefined };
}

/** Only a task's first review counts, so that one difficult task cannot dominate the record. */
export function recordFirstOpinion(db: Db, task: ReviewedTask, first: Provider, settled: boolean): void {
  const key = { reviewer: reviewerOf(first), sort: categoryOf(task) };
  db.query(
    "INSERT OR IGNORE INTO firstOpinions (taskId, reviewer, sort, settled) VALUES ($task, $reviewer, $sort, $settled)",
  ).run({ ...key, task: task.id, settled });
  db.query(
    `DELETE FROM firstOpinions WHERE id IN
       (SELECT id FROM firstOpinions WHERE reviewer = $reviewer AND sort = $sort ORDER BY id DESC LIMIT -1 OFFSET $length)`,
  ).run({ ...key, length: RECORD.length });
}
