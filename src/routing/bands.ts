import type { Provider } from "../config/providers.ts";

/** The providers that may take a task of this complexity, in the order given. */
export function capableOf(complexity: number, providers: Provider[]): Provider[] {
  return providers.filter(({ maxComplexity }) => complexity <= maxComplexity);
}

/** The capable provider whose band is nearest, and of equally near ones the first. One with no band comes last. */
export function nearestBand(complexity: number, providers: Provider[]): Provider | undefined {
  const distance = ({ band }: Provider) => (band ? Math.max(band[0] - complexity, complexity - band[1], 0) : 10);
  return capableOf(complexity, providers).toSorted((a, b) => distance(a) - distance(b))[0];
}
