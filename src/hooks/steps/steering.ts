import type { Config } from "../../config/config.ts";
import { providerNamed } from "../../config/providers.ts";
import { availabilityOf } from "../../providers/availability.ts";
import { type Db, transaction } from "../../store/database.ts";
import { markDelivered, messagesFor, quoteMessages } from "../../tasks/messages.ts";
import { getWorker } from "../../tasks/workers.ts";
import type { HookCall, Reply, Step } from "../call.ts";

/** Stops an agent that must stop, or else gives it the user's messages. A person's session is never stopped. */
export const steer: Step = (call) => {
  const { inside } = call;
  const db = inside?.role === "agent" || inside?.task ? call.read() : undefined;
  if (!inside || !db) return undefined;
  const stop = inside.role === "agent" ? reasonToStop(db, call.config(), inside.worker) : undefined;
  return stop ? { stop } : deliverMessages(db, call);
};

function reasonToStop(db: Db, config: Config, workerId: string): string | undefined {
  const worker = getWorker(db, workerId);
  if (worker?.stopping) return "This attempt has been stopped.";
  const provider = worker?.provider ? providerNamed(config, worker.provider) : undefined;
  if (!provider || !availabilityOf(db, provider).stopsAgents) return undefined;
  return `${provider.name} is out of quota, so this call did not run. Make it again when you are resumed.`;
}

/** Delivers `hekate tell` messages to the agent itself. A subagent would not pass them on to its parent. */
function deliverMessages(db: Db, { payload, inside }: HookCall): Reply | undefined {
  const task = payload.agent_id ? undefined : inside?.task;
  if (!task || messagesFor(db, task).length === 0) return undefined;
  return transaction(db, () => {
    // Messages that would pass Claude Code's limit on injected text wait for the next call.
    const next = messagesFor(db, task).filter((_, index, all) => quoteMessages(all.slice(0, index + 1)).length <= 7000);
    markDelivered(db, next);
    return { context: quoteMessages(next) };
  });
}
