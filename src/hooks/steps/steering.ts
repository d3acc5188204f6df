import { mayStopAgents } from "../../providers/gates.ts";
import { transaction } from "../../store/database.ts";
import { markDelivered, messagesFor, quoteMessages } from "../../tasks/messages.ts";
import { getWorker } from "../../tasks/workers.ts";
import type { Step } from "../call.ts";

/** Stops an agent whose provider is out of quota, or whose attempt has been replaced. Never a person's session. */
export const stopAgent: Step = async ({ inside, read, config }) => {
  const db = inside?.role === "agent" && inside.worker ? read() : undefined;
  const worker = db && inside && getWorker(db, inside.worker);
  if (!db || !worker) return undefined;
  if (worker.stopping) return { stop: "This attempt has been stopped." };
  const provider = config().providers.find(({ name }) => name === worker.provider);
  if (!provider || !mayStopAgents(db, provider)) return undefined;
  const { standingOf } = await import("../../providers/standing.ts");
  return standingOf(db, provider).stopsAgents
    ? { stop: `${provider.name} is out of quota, so this call did not run. Make it again when you are resumed.` }
    : undefined;
};

/** `hekate tell`, at the next tool call of the agent itself: a subagent would keep it from its parent. */
export const deliverMessages: Step = ({ payload, inside, read }) => {
  const task = payload.agent_id ? undefined : inside?.task;
  const db = task ? read() : undefined;
  if (!db || !task || messagesFor(db, task).length === 0) return undefined;
  return transaction(db, () => {
    // Any more go with the next call, so that none is cut at the cap on injected text.
    const next = messagesFor(db, task).filter((_, index, all) => quoteMessages(all.slice(0, index + 1)).length <= 7000);
    markDelivered(db, next);
    return { context: quoteMessages(next) };
  });
};
