// Moves commits over a channel: the two sides find what they have in common, and the rest travels as a git bundle.
import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { commitsAmong, commitsBeyond, createBundle, gapBehind, unbundle } from "../git/bundles.ts";
import type { Channel } from "./channel.ts";
import { RemoteRefusal } from "./channel.ts";
import { objectId } from "./protocol.ts";

/** The newest commits are asked about first, and each round asks about more. Most transfers need one round. */
const FIRST_ROUND = 32;
const MEGABYTE = 1024 * 1024;

export const bundleLimit = ({ remote }: Config) => Math.floor(remote.max_bundle_mb * MEGABYTE);

const commitsSchema = v.array(objectId);
const stepSchema = v.variant("kind", [
  v.object({ kind: v.literal("ask"), commits: commitsSchema }),
  v.object({ kind: v.picklist(["bundle", "nothing"]) }),
]);

type Limit = { maxBytes: number; remedy: string };

/** The limit for code that goes to a worker. */
export const limitToWorker = (config: Config): Limit => ({
  maxBytes: bundleLimit(config),
  remedy: "push the commits and run git fetch in the worker's clone",
});

/** The other side calls `receiveCommits` with the same `heads`. */
export async function sendCommits(channel: Channel, repo: string, heads: string[], { maxBytes, remedy }: Limit) {
  const common: string[] = [];
  const asked = new Set<string>();
  for (let most = FIRST_ROUND; ; most *= 8) {
    const commits = (await commitsBeyond(repo, heads, common, most)).filter((commit) => !asked.has(commit));
    if (commits.length === 0 && asked.size < most) break;
    for (const commit of commits) asked.add(commit);
    await channel.send({ kind: "ask", commits });
    common.push(...(await channel.receive(commitsSchema)));
  }

  if ((await commitsBeyond(repo, heads, common, 1)).length === 0) return channel.send({ kind: "nothing" });
  const bundle = await createBundle(repo, heads, common, maxBytes);
  if (!bundle) {
    const limit = `${Number((maxBytes / MEGABYTE).toPrecision(3))} MB`;
    throw new RemoteRefusal("other", `the code that has to travel is over the limit of ${limit}`, {
      hint: `${remedy}, or raise [remote] max_bundle_mb`,
    });
  }
  await channel.send({ kind: "bundle" });
  await channel.sendBytes(bundle);
}

/** Afterwards the repository has these commits whole. No ref holds them yet. */
export async function receiveCommits(channel: Channel, repo: string, heads: string[]): Promise<void> {
  let step = await channel.receive(stepSchema);
  for (; step.kind === "ask"; step = await channel.receive(stepSchema))
    await channel.send(await commitsAmong(repo, step.commits));
  const bundle = step.kind === "bundle" ? await channel.receiveBytes() : undefined;
  const fault = (bundle && (await unbundle(repo, bundle))) ?? (await gapBehind(repo, heads));
  if (fault) {
    throw new RemoteRefusal("other", `the code that came is not whole (${fault})`, {
      hint: "one of the two clones is probably shallow: run git fetch --unshallow in it",
    });
  }
}
