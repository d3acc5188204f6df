// Names the steps of calls between machines, from the commands that reach Redis.
import { sealerFor } from "../../../src/remote/seal.ts";
import { orUndefined } from "../../../src/system/errors.ts";
import { SECRET } from "../../support/fleet.ts";

/**
 * Returns a function from a command to its step, such as "claim job", "claim taken" or "claim worker 2", and the
 * worker that the call is with, if that is known yet.
 */
export function stepReader() {
  const sealer = sealerFor(SECRET);
  const calls = new Map();
  const nameOfHome = new Map();
  const waiting = new Set();

  /** BullMQ's script gets the queue's keys, and the job's data as a JSON string. */
  function readJob(texts) {
    const queue = texts.map((text) => /^hekate:jobs:([\w-]+):/.exec(text)?.[1]).find(Boolean);
    const data = Buffer.from(texts.find((text) => /^"[\w+/=]{40,}"$/.test(text)) ?? "", "base64");
    for (const id of waiting) {
      const ticket = orUndefined(() => JSON.parse(sealer.open(`${queue}:${id}`, data).toString()));
      if (!ticket) continue;
      waiting.delete(id);
      calls.set(id, { kind: ticket.request.kind, worker: nameOfHome.get(queue.replace("worker-", "")) });
      return { id, what: "job" };
    }
    return undefined;
  }

  function readWrite(key, machine) {
    const [, id, rest] = /^hekate:remote:call:([^:]+):(.*)/.exec(key) ?? [];
    if (rest === "caller") waiting.add(id);
    if (!calls.has(id) || rest === "caller" || rest === "worker") return undefined;
    if (rest === "taken") calls.get(id).worker = machine;
    return { id, what: rest === "taken" ? rest : rest.split(":").slice(1).join(" ") };
  }

  return (words, machine) => {
    const texts = words.map((word) => word.toString("latin1"));
    const [command, key, field] = texts;
    if (command === "hset" && key === "hekate:remote:workers") nameOfHome.set(field, machine);
    const found = command === "set" ? readWrite(key, machine) : command.startsWith("eval") && readJob(texts);
    const call = found && calls.get(found.id);
    return call ? { step: `${call.kind} ${found.what}`, worker: call.worker } : undefined;
  };
}
