export type Tokens = { input: number; cached: number; cacheWrite: number; output: number };

export const NO_TOKENS: Tokens = { input: 0, cached: 0, cacheWrite: 0, output: 0 };

export function totalOf({ input, cached, cacheWrite, output }: Tokens): number {
  return input + cached + cacheWrite + output;
}

/** What one event adds to a run's usage. It is `estimated` when the provider reported no counts. */
export type UsageDelta = {
  /** Whether its cache writes last an hour, if the provider says. */
  cachesForAnHour?: boolean | undefined;
  tokens: Tokens;
  requests: number;
  model?: string | undefined;
  estimated?: boolean;
};

export function combine(a: Tokens, b: Tokens, by: (a: number, b: number) => number): Tokens {
  return {
    input: by(a.input, b.input),
    cached: by(a.cached, b.cached),
    cacheWrite: by(a.cacheWrite, b.cacheWrite),
    output: by(a.output, b.output),
  };
}

export const plus = (a: Tokens, b: Tokens) => combine(a, b, (x, y) => x + y);
export const excess = (a: Tokens, b: Tokens) => combine(a, b, (x, y) => Math.max(0, x - y));
