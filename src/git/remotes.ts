// Commands that reach a remote run as the user, with their credentials and their hooks.

import { MINUTE } from "../system/clock.ts";
import { run } from "../system/run.ts";
import { askGit, git, gitFailure, tryGit } from "./git.ts";
import { resolveCommit } from "./repository.ts";

export type RemoteBranch = { remote: string; branch: string };

export const nameOf = ({ remote, branch }: RemoteBranch) => `${remote}/${branch}`;

const setting = (cwd: string, name: string) => askGit(cwd, ["config", "--get", name]);

async function remotesOf(cwd: string): Promise<string[]> {
  return (await git(cwd, ["remote"])).split("\n").filter(Boolean);
}

/** The upstream of a local or remote-tracking branch. Without one, the same name on `origin` or the first remote. */
export async function upstreamOf(cwd: string, branch: string): Promise<RemoteBranch | undefined> {
  const remotes = await remotesOf(cwd);
  const named = remotes.find((remote) => branch.startsWith(`${remote}/`));
  if (named) return { remote: named, branch: branch.slice(named.length + 1) };
  const [remote, merge] = await Promise.all(["remote", "merge"].map((key) => setting(cwd, `branch.${branch}.${key}`)));
  if (remote && merge && remotes.includes(remote)) return { remote, branch: merge.replace(/^refs\/heads\//, "") };
  const usual = remotes.includes("origin") ? "origin" : remotes[0];
  return usual ? { remote: usual, branch } : undefined;
}

/** In a fork, new branches go to the user's own remote and not to the one that the base follows. */
export async function pushRemoteFor(cwd: string, base: RemoteBranch): Promise<string> {
  const forked = base.remote === "upstream" && (await remotesOf(cwd)).includes("origin");
  return (await setting(cwd, "remote.pushDefault")) ?? (forked ? "origin" : base.remote);
}

/** The account that owns a remote. Undefined with a single remote, which cannot be confused with a fork. */
export async function ownerOf(cwd: string, remote: string): Promise<string | undefined> {
  if ((await remotesOf(cwd)).length < 2) return undefined;
  return /^(?:\w+:\/\/[^/]+\/|[^/:]+:)([^/]+)\/[^/]+\/?$/.exec((await setting(cwd, `remote.${remote}.url`)) ?? "")?.[1];
}

/** A remote as gh's `--repo` takes it: HOST/OWNER/NAME. Undefined for a folder. */
export async function hostedAs(cwd: string, remote: string): Promise<string | undefined> {
  const url = await git(cwd, ["remote", "get-url", "--", remote]);
  const [, scheme = "ssh", typed, path] =
    /^(?:(\w+):\/\/)?(?:[^@/]+@)?([^/:]+)(?::\d+\/|[:/])([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(url) ?? [];
  if (!typed || !url.includes(":")) return undefined;
  // The host of an ssh address may be an alias from ~/.ssh/config.
  const resolved =
    scheme === "ssh" && !typed.endsWith(".com") && Bun.which("ssh")
      ? (await run(["ssh", "-G", "--", typed], { timeoutMs: MINUTE })).stdout
      : "";
  const host = /^hostname (\S+)/m.exec(resolved)?.[1] ?? typed;
  return `${host.replace(/^ssh\.(?=github\.com$)/, "")}/${path}`;
}

/** The names of the branches that the remote has now. */
export async function branchesOn(cwd: string, remote: string): Promise<string[]> {
  const listing = await git(cwd, ["ls-remote", "--heads", "--", remote], { asUser: true });
  return [...listing.matchAll(/\trefs\/heads\/(.+)/g)].map(([, name]) => name ?? "");
}

export function lastFetched(cwd: string, where: RemoteBranch): Promise<string | undefined> {
  return resolveCommit(cwd, `refs/remotes/${nameOf(where)}`);
}

/** Updates one remote-tracking ref, and returns its commit. Undefined if the remote has no such branch. */
export async function fetchBranch(cwd: string, where: RemoteBranch): Promise<string | undefined> {
  const quietly = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
  const args = ["fetch", ...quietly, "--", where.remote, `+refs/heads/${where.branch}:refs/remotes/${nameOf(where)}`];
  const result = await tryGit(cwd, args, { asUser: true, env: { LC_ALL: "C" } });
  if (result.code === 0) return lastFetched(cwd, where);
  if (result.stderr.includes("couldn't find remote ref")) return undefined;
  throw gitFailure(args, result);
}

/** Never forces. */
export async function pushCommit(cwd: string, commit: string, { remote, branch }: RemoteBranch): Promise<void> {
  const args = ["push", "--quiet", "--no-follow-tags", "--", remote, `${commit}:refs/heads/${branch}`];
  const result = await tryGit(cwd, args, { asUser: true });
  // A pre-push hook may give its reason on either stream.
  if (result.code !== 0) throw gitFailure(args, { ...result, stderr: `${result.stdout}${result.stderr}`.slice(-400) });
}
