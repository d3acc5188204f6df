// How likely one provider is to land a task at the first attempt: a Bayesian probit regression, updated one result at
// a time as TrueSkill is. Its weights are corrections to what the bands say, and fade back to zero as evidence ages.
import type { Features } from "./history.ts";

/** The kinds of task. Each has a weight of its own. */
export const KINDS = ["feature", "bugfix", "refactor", "test", "docs", "research"] as const;

/** `variance` is how far a weight may be from zero before any evidence; `halfLife` counts tasks. */
type Term = { variance: number; halfLife: number; of(features: Features, bandTop: number): number };

const slowDecayTerm = (variance: number, of: Term["of"]): Term => ({ variance, halfLife: 600, of });

const TERMS: Term[] = [
  // Recent performance fades fast, so that a provider which suddenly gets worse is not held up by its long record.
  { variance: 0.08, halfLife: 60, of: () => 1 },
  slowDecayTerm(0.15, () => 1),
  slowDecayTerm(0.01, ({ complexity }, bandTop) => complexity - bandTop),
  slowDecayTerm(0.04, ({ tests }) => Number(tests)),
  slowDecayTerm(0.04, ({ files }) => Math.log2(Math.min(Math.max(files, 1), 16) / 2)),
  ...KINDS.map((name) => slowDecayTerm(0.06, ({ kind }) => Number(kind === name))),
  // A step at each complexity, since a provider's chance may drop suddenly at one level.
  ...[2, 3, 4, 5, 6, 7, 8, 9, 10].map((step) =>
    slowDecayTerm(0.15, ({ complexity }, bandTop) => Number(step > bandTop ? complexity >= step : complexity < step)),
  ),
];
const SIZE = TERMS.length;

/** `bandTop` is the highest complexity that the bands give the provider, or 0 if they give it none. */
export type SuccessModel = { bandTop: number; weights: Float64Array; covariance: Float64Array };

export function priorModel(bandTop: number): SuccessModel {
  const covariance = new Float64Array(SIZE * SIZE);
  for (const [i, { variance }] of TERMS.entries()) covariance[i * SIZE + i] = variance;
  return { bandTop, weights: new Float64Array(SIZE), covariance };
}

/** The normal distribution function, to 2e-4. */
export function normal(z: number): number {
  return 1 / (1 + Math.exp(-1.5976 * z - 0.070566 * z ** 3));
}

/** Probits: about 93% at the top of a provider's band and more below it, 78% one level above it and less beyond. */
const PRIOR = { top: 1.65, eachBelow: 0.1, justAbove: 0.95, eachBeyond: 0.2 };

function priorMean(complexity: number, bandTop: number): number {
  if (bandTop === 0) return PRIOR.justAbove;
  const beyond = complexity - bandTop;
  return beyond <= 0 ? PRIOR.top - PRIOR.eachBelow * beyond : PRIOR.justAbove - PRIOR.eachBeyond * (beyond - 1);
}

/** The posterior of the chance's probit; `spread` is how it covaries with each weight. */
export function beliefOf({ bandTop, weights, covariance }: SuccessModel, features: Features) {
  // Without a band, the slope and the steps are measured from the middle of the scale.
  const values = TERMS.map(({ of }) => of(features, bandTop || 5));
  const spread = new Float64Array(SIZE);
  let mean = priorMean(features.complexity, bandTop);
  let variance = 0;
  for (const [i, value] of values.entries()) {
    if (value === 0) continue;
    mean += value * (weights[i] ?? 0);
    for (let j = 0; j < SIZE; j++) spread[j] = (spread[j] ?? 0) + value * (covariance[i * SIZE + j] ?? 0);
  }
  for (const [i, value] of values.entries()) variance += value * (spread[i] ?? 0);
  return { mean, variance, spread };
}

export function learn(model: SuccessModel, features: Features, success: boolean): void {
  const { weights, covariance } = model;
  const { mean, variance, spread } = beliefOf(model, features);
  const sign = success ? 1 : -1;
  const scale = Math.sqrt(1 + variance);
  // Beyond this `normal` is too rough to divide by, and one freak result would count for too much.
  const z = Math.max((sign * mean) / scale, -2.5);
  const surprise = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI) / normal(z);
  const gain = (surprise * (surprise + z)) / scale ** 2;
  for (let i = 0; i < SIZE; i++) {
    const along = spread[i] ?? 0;
    weights[i] = (weights[i] ?? 0) + (sign * along * surprise) / scale;
    for (let j = 0; j < SIZE; j++) {
      covariance[i * SIZE + j] = (covariance[i * SIZE + j] ?? 0) - gain * along * (spread[j] ?? 0);
    }
  }
}

/** Moves the model back toward its prior, by the decay of this many tasks. */
export function forget({ weights, covariance }: SuccessModel, tasks: number): void {
  const kept = TERMS.map(({ halfLife }) => 2 ** (-tasks / halfLife));
  for (const [i, { variance }] of TERMS.entries()) {
    const share = kept[i] ?? 0;
    weights[i] = (weights[i] ?? 0) * share;
    for (let j = 0; j < SIZE; j++) {
      const regained = i === j ? variance * (1 - share ** 2) : 0;
      covariance[i * SIZE + j] = (covariance[i * SIZE + j] ?? 0) * share * (kept[j] ?? 0) + regained;
    }
  }
}
