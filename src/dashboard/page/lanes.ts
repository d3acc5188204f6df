// Attempts as bars: a lane for each provider, with as many rows as it ran attempts at once.
import { type AttemptView, type TaskView, TROUBLES } from "./words.ts";

export type Bar = { task: string; attempt: AttemptView; from: number; to: number; row: number };
type Lane = { provider: string; firstRow: number; rows: number };

/** A task's move to another provider. A failover is the provider's fault; any other move is the task's. */
export type Move = { left: Bar; joined: Bar; failover: boolean };

export function lanesOf(tasks: Pick<TaskView, "id" | "attempts">[], providers: string[], now: number) {
  const byTask = tasks.map(({ id, attempts }) =>
    attempts.map((attempt): Bar => {
      const from = Date.parse(attempt.started_at);
      const to = attempt.ended_at ? Date.parse(attempt.ended_at) : Math.max(from, now);
      return { task: id, attempt, from, to, row: 0 };
    }),
  );
  const bars = byTask.flat().sort((a, b) => a.from - b.from);
  const byProvider = Map.groupBy(bars, ({ attempt }) => attempt.provider);

  const lanes: Lane[] = [];
  let rows = 0;
  for (const provider of providers) {
    const busyUntil: number[] = [];
    for (const bar of byProvider.get(provider) ?? []) {
      const free = busyUntil.findIndex((time) => time <= bar.from);
      const row = free < 0 ? busyUntil.length : free;
      busyUntil[row] = bar.to;
      bar.row = rows + row;
    }
    if (busyUntil.length > 0) lanes.push({ provider, firstRow: rows, rows: busyUntil.length });
    rows += busyUntil.length;
  }

  const moves = byTask.flatMap((own) =>
    own.flatMap((joined, index): Move[] => {
      const left = own[index - 1];
      if (!left || left.attempt.provider === joined.attempt.provider) return [];
      return [{ left, joined, failover: (left.attempt.outcome ?? "") in TROUBLES }];
    }),
  );
  return { lanes, rows, bars, moves: moves.sort((a, b) => a.joined.from - b.joined.from) };
}
