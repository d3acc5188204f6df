// Keeps the worker's entry in Redis fresh, and says when Redis goes and comes back.

import type { RemoteAccess } from "../config/remote-access.ts";
import { describeRemoteFailure, linkTo } from "../remote/link.ts";
import { publishPresence } from "../remote/presence.ts";
import { SECOND } from "../system/clock.ts";
import { messageOf } from "../system/errors.ts";

type Narration = { log(text: string): void; warn(text: string): void };

export function startHeartbeat(
  access: RemoteAccess,
  home: string,
  { log, warn }: Narration,
  describe: () => Omit<Parameters<typeof publishPresence>[2], "stopped">,
) {
  let failure: string | undefined;
  let stopped = false;
  let current = Promise.resolve();
  let next: Promise<void> | undefined;

  async function publish(): Promise<void> {
    next = undefined;
    try {
      await publishPresence(await linkTo(access), home, { ...describe(), stopped });
      if (failure) log("Redis is back.");
      failure = undefined;
    } catch (error) {
      if (!failure) warn(`${describeRemoteFailure({ redis: access }, error)}; it keeps trying, and its epics go on`);
      failure = messageOf(error);
    }
  }

  /** One at a time, so that an older entry never replaces a newer one. */
  function beat(): Promise<void> {
    next ??= current.then(publish);
    current = next;
    return current;
  }

  const timer = setInterval(beat, SECOND);
  return {
    beat,
    stop() {
      stopped = true;
      clearInterval(timer);
      return beat();
    },
  };
}
