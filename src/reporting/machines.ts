// The work of the other Hekate homes that share this one's Redis.
import * as v from "valibot";
import type { Db } from "../store/database.ts";
import { fromPeers } from "../store/shared-values.ts";
import { oneLine } from "../system/text.ts";

const line = v.pipe(
  v.string(),
  v.transform((text) => oneLine(text)),
);

const epicSchema = v.object({
  id: line,
  title: line,
  branch: line,
  status: line,
  host: line,
  tasks: v.array(v.object({ id: line, title: line, status: line, provider: v.nullable(line) })),
});

const agentSchema = v.object({ task: line, provider: line, host: line, heartbeat_at: line });

export function otherMachines(db: Db) {
  const epics = Map.groupBy(fromPeers(db, "epic:", epicSchema), ({ home }) => home);
  const agents = Map.groupBy(fromPeers(db, "agent:", agentSchema), ({ home }) => home);
  return [...new Set([...epics.keys(), ...agents.keys()])].sort().map((home) => {
    const itsEpics = epics.get(home) ?? [];
    const itsAgents = agents.get(home) ?? [];
    return {
      host: (itsEpics[0] ?? itsAgents[0])?.value.host ?? "",
      epics: itsEpics.map(({ value: { host: _, ...epic } }) => epic),
      agents: itsAgents.map(({ value: { host: _, ...agent } }) => agent),
    };
  });
}
