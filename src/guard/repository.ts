// The guard's two git queries. Each runs only when the decision depends on it.
import { basename, dirname } from "node:path";
import { isFolder } from "./disk.ts";

const TIMEOUT_MS = 1500;

/** A git that fails to start or times out counts as false. */
async function gitSucceeds(cwd: string, args: string[]): Promise<boolean> {
  if (!isFolder(cwd)) return false;
  const { run } = await import("../system/run.ts");
  // A repository's own config could name a program for git to run.
  const argv = ["git", "-c", "core.fsmonitor=false", "--literal-pathspecs", ...args];
  return run(argv, { cwd, timeoutMs: TIMEOUT_MS }).then(
    ({ code }) => code === 0,
    () => false,
  );
}

export const isTracked = (path: string) =>
  gitSucceeds(dirname(path), ["ls-files", "--error-unmatch", "--", basename(path)]);

export const isBranch = (folder: string, name: string) =>
  gitSucceeds(folder, ["show-ref", "--verify", "--quiet", `refs/heads/${name}`]);
