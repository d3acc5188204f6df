// What can go wrong between machines. Each fault returns what undoes it, if anything must.
import { signalWorld, switchOff } from "../../support/fleet.ts";
import { loseWrite } from "../../support/redis-relay.ts";

/** Longer than any side waits for the other, so that each gives up before the fault ends. */
export const FAULT_MS = 6500;

export const FAULTS = {
  async "the worker is killed"({ worker }) {
    await worker.stop("SIGKILL");
    return () => worker.serve();
  },
  "the worker is stopped"({ worker }) {
    const stopped = worker.stop();
    return () => stopped.then(() => worker.serve());
  },
  async "the worker's machine loses power"({ worker }) {
    await worker.switchOff();
    return () => worker.serve();
  },
  "the worker freezes"({ worker }) {
    worker.child.kill("SIGSTOP");
    return () => worker.child.kill("SIGCONT");
  },
  "Redis restarts empty": ({ redis }) => redis.restart(),
  "Redis loses the message": ({ words }) => loseWrite(words),
  "the worker's link is cut": ({ relays, worker }) => cut(relays[worker.name]),
  "the laptop's link is cut": ({ relays }) => cut(relays.laptop),
  "the laptop loses power": ({ laptop }) => switchOff(laptop),
  "the laptop freezes"({ laptop }) {
    signalWorld(laptop, "SIGSTOP");
    return () => signalWorld(laptop, "SIGCONT");
  },
  /** It is refused once the epic has been granted. */
  "the user runs the epic here": ({ laptop }) => laptop.hekate("resume", "--on", "here").then(() => undefined),
};

/** The steps that a fault can hit, where it cannot hit every one. */
export const ONLY_AT = {
  "Redis loses the message": /(taken|\d)$/,
  "the user runs the epic here": /claim|grant/,
};

function cut(relay) {
  relay.cut();
  return relay.mend;
}
