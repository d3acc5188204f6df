// Which of the checks in the queue may run. Pure.

/**
 * Most urgent first. A whole epic waits for an `urgent` check: its first one, or a landing's. An `early` check may
 * never be needed, so it gives its place up to any other.
 */
const URGENCIES = ["urgent", "normal", "early"] as const;
export type Urgency = (typeof URGENCIES)[number];

export type Ticket = {
  id: number;
  urgency: Urgency;
  /** How many checks like this one the machine can bear at once. */
  places: number;
  /** The git folder of a repository that allows one check at a time. */
  exclusiveIn: string | null;
  queuedAt: number;
  running: 0 | 1;
};

const ROUNDING = 1e-9;

const excludes = (others: Ticket[], { exclusiveIn }: Ticket) =>
  exclusiveIn !== null && others.some((other) => other.exclusiveIn === exclusiveIn);

/** How many checks with this many places fit beside the others. */
export function roomBeside(others: Ticket[], places: number): number {
  const used = others.reduce((sum, other) => sum + 1 / other.places, 0);
  return Math.max(0, Math.floor((1 - used) * places + ROUNDING));
}

export function fitsBeside(others: Ticket[], ticket: Ticket): boolean {
  return !excludes(others, ticket) && roomBeside(others, ticket.places) > 0;
}

/** The checks that should be running. One of them still waits until the early checks in its way have stopped. */
export function admitted(queue: Ticket[]): Ticket[] {
  const chosen = queue.filter(({ running, urgency }) => running && urgency !== "early");
  const rank = ({ urgency }: Ticket) => URGENCIES.indexOf(urgency);
  const others = queue
    .filter((ticket) => !chosen.includes(ticket))
    .sort((a, b) => rank(a) - rank(b) || b.running - a.running || a.queuedAt - b.queuedAt || a.id - b.id);
  for (const ticket of others) {
    if (excludes(chosen, ticket)) continue;
    // If light checks could overtake a heavy one, it might never find the machine free.
    if (!fitsBeside(chosen, ticket)) break;
    chosen.push(ticket);
  }
  return chosen;
}
