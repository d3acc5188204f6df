import { MINUTE, SECOND } from "./clock.ts";
import { environment } from "./environment.ts";

/** HEKATE_TIME_SCALE=0.1 makes the waits about ten times shorter, so that recovery can be tested in seconds. */
const scaled = (ms: number) => ms * environment().timeScale;

export const timing = () => ({
  heartbeat: scaled(2 * SECOND),
  /** A heartbeat this old is stale. */
  stale: scaled(30 * SECOND),
  /** How long the reaper watches a stale heartbeat, since after a laptop's sleep every heartbeat is old. */
  watch: 2 * SECOND + scaled(2 * SECOND),
  /** How long a claimed worker has to start. */
  claim: 5 * SECOND + scaled(25 * SECOND),
  /** From SIGTERM to SIGKILL, and from an agent's result to SIGTERM. */
  grace: scaled(3 * SECOND),
  /** The first wait after a crash or a provider error; it doubles from there. */
  backoff: scaled(2 * SECOND),
  /** How long a throttled provider takes to regain one slot. */
  recovery: scaled(30 * SECOND),
  /** How long a write waits for the database. */
  database: 10 * SECOND + scaled(50 * SECOND),
  /** How long an agent waits for another to warm the provider's cache. */
  warming: scaled(5 * SECOND),
  /** Between two renewals of a claim in Beads. */
  beadsHeartbeat: scaled(MINUTE),
  git: scaled(10 * MINUTE),
  /** How long Redis has to answer a command, and a remote worker to take a call that needs no place. */
  remoteAnswer: 3 * SECOND + scaled(2 * SECOND),
  /** After this long without a sign of life, another machine counts as gone. */
  remoteSilence: 4 * SECOND + scaled(11 * SECOND),
  /** How long other machines are left alone after they could not be used. */
  remoteRetry: scaled(30 * SECOND),
});

export function backoff(failures: number, mostMs = 5 * MINUTE): number {
  return Math.min(timing().backoff * 2 ** Math.max(0, failures - 1), mostMs);
}
