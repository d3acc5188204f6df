// Agents' first requests are mostly the same. If several are sent at once, each pays to write that to the provider's
// cache. So one goes first, and the others start once it has been read.

import { statSync } from "node:fs";
import { paths } from "../../config/paths.ts";
import type { Provider } from "../../config/providers.ts";
import { MINUTE, waitUntil } from "../../system/clock.ts";
import { writeAtomically } from "../../system/files.ts";
import { digest } from "../../system/ids.ts";
import { tryLock } from "../../system/lock.ts";
import { once } from "../../system/once.ts";
import { timing } from "../../system/timing.ts";

/** In USD a million tokens. For a smaller saving, no agent should wait. */
const LEAST_SAVING = 1;

/** Providers keep a prefix for at least five minutes. */
const STAYS_WARM = 4 * MINUTE;

/** Waits for this agent's turn. Dispose of the result when its first reply begins. */
export async function takeTurnAtCache(
  { name, model, price }: Provider,
  tools: string[],
): Promise<Disposable | undefined> {
  if (price.input - price.cached < LEAST_SAVING) return undefined;
  const prefix = `prefix-${digest(`${name} ${model} ${tools}`)}`;
  const isWarm = () =>
    Date.now() - (statSync(paths.cache(prefix), { throwIfNoEntry: false })?.mtimeMs ?? 0) < STAYS_WARM;
  let turn: Disposable | undefined;
  const mayGo = () => {
    turn = isWarm() ? undefined : tryLock(paths.lock(prefix));
    return turn !== undefined || isWarm();
  };
  await waitUntil(mayGo, timing().warming, 50);
  return {
    [Symbol.dispose]: once(() => {
      writeAtomically(paths.cache(prefix), "");
      turn?.[Symbol.dispose]();
    }),
  };
}
