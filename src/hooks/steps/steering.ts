import type { Config } from "../../config/config.ts";
import { providerNamed } from "../../config/providers.ts";
import { availabilityOf } from "../../providers/availability.ts";
import { calmOn } from "../../providers/calm.ts";
import { type Db, transaction } from "../../store/database.ts";
import { keepMemo } from "../../store/memos.ts";
import { markDelivered, messagesFor, quoteMessages } from "../../tasks/messages.ts";
import { getWorker } from "../../tasks/workers.ts";
import type { HookCall, Inside, Reply, Step } from "../call.ts";

/** Stops an agent that must stop, or else gives it the user's messages. A person's session is never stopped. */
export const steer: Step = (call) => {
  const { inside } = call;
  const db = inside?.role === "agent" || inside?.task ? call.read() : undefined;
  if (!inside || !db) return undefined;
  if (inside.role !== "agent") return deliverMessages(db, call);

  const look = () => situationOf(db, call.config(), inside);
  if (keepMemo(db, inside.worker, "calm", () => look().calm)) return undefined;
  const { stop } = look();
  return stop ? { stop } : deliverMessages(db, call);
};

/** Why the agent must stop; or, if it has no message either, the memo that says that all is calm. */
function situationOf(db: Db, config: Config, { worker: id, task }: Inside): { stop?: string; calm?: string } {
  const worker = getWorker(db, id);
  if (worker?.stopping) return { stop: "This attempt has been stopped." };
  const provider = worker?.provider ? providerNamed(config, worker.provider) : undefined;
  if (!provider) return {};
  if (availabilityOf(db, provider).stopsAgents)
    return { stop: `${provider.name} is out of quota, so this call did not run. Make it again when you are resumed.` };
  return task && messagesFor(db, task).length > 0 ? {} : { calm: calmOn(provider) };
}

/** `hekate tell`, at the next tool call of the agent itself: a subagent would keep it from its parent. */
function deliverMessages(db: Db, { payload, inside }: HookCall): Reply | undefined {
  const task = payload.agent_id ? undefined : inside?.task;
  if (!task || messagesFor(db, task).length === 0) return undefined;
  return transaction(db, () => {
    // Any more go with the next call, so that none is cut at the cap on injected text.
    const next = messagesFor(db, task).filter((_, index, all) => quoteMessages(all.slice(0, index + 1)).length <= 7000);
    markDelivered(db, next);
    return { context: quoteMessages(next) };
  });
}
