// What the worker does with the calls in its own queue, and with those that it drops.

import { version } from "../../package.json";
import type { RemoteAccess } from "../config/remote-access.ts";
import { usableProviders } from "../planning/preflight.ts";
import type { Channel } from "../remote/channel.ts";
import type { IncomingCall, Listener } from "../remote/listen.ts";
import { orLogged } from "../store/error-log.ts";
import { recordEvent } from "../store/events.ts";
import { explain, HekateError } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { runAction } from "./actions.ts";
import type { takeEpics } from "./claims.ts";
import { sendCopy, sendSnapshot } from "./copies.ts";
import type { Serving } from "./serving.ts";
import { cloneOf } from "./serving.ts";

export function listenerFor({ db, name, log, warn }: Serving, access: RemoteAccess): Listener {
  const told = new Set<string>();
  return {
    access,
    name,
    onDropped(reason) {
      warn(reason);
      orLogged("the remote worker", () => recordEvent(db, "remote_message_dropped", { reason }));
    },
    onError: (error) => log(`A call has ended: ${redact(explain(error))}`),
    onOtherRelease(host, theirs) {
      const difference = `${host} runs Hekate ${theirs}, and this worker ${version}`;
      if (!told.has(difference)) warn(difference);
      told.add(difference);
    },
  };
}

export async function answerCall(
  channel: Channel,
  serving: Serving,
  epics: ReturnType<typeof takeEpics>,
  { request, host }: IncomingCall,
) {
  switch (request.kind) {
    case "claim":
      return epics.claim(channel, request);
    case "grant":
      return epics.grant(channel, request, host);
    case "fetch":
      return sendCopy(channel, serving, request);
    case "snapshot":
      return sendSnapshot(channel, serving, request);
    case "action":
      return runAction(channel, serving, request, host);
    case "providers": {
      const { providers } = await usableProviders(serving.config(), cloneOf(serving, request.repository));
      return channel.send(providers.map(({ name }) => name));
    }
    case "check":
      throw new HekateError("a check belongs in its repository's queue");
  }
}
