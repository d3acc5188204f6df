import type { Provider } from "../config/providers.ts";

/** The highest complexity that one of these providers may take; 0 if there are none. */
export function maxComplexityOf(providers: Provider[]): number {
  return Math.max(0, ...providers.map(({ maxComplexity }) => maxComplexity));
}

/** The complexity of an unrated task: the middle of the scale, since one that fails twice moves up anyway. */
export function usualComplexity(providers: Provider[]): number {
  return Math.max(1, Math.min(5, maxComplexityOf(providers)));
}
