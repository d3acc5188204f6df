import { rm } from "node:fs/promises";
import { run } from "./run.ts";
import { timing } from "./timing.ts";

export const makeWritable = (path: string) => run(["chmod", "-R", "u+rwX", path], { timeoutMs: timing().git });

/** Removes a file or a folder. Some package managers make their folders read-only. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true });
  await remove().catch(() => makeWritable(path).then(remove));
}
