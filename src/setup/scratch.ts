import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tagChildren } from "../system/environment.ts";
import { once } from "../system/once.ts";
import { killProcessTree } from "../system/processes.ts";

/** Carried by every process that is started while a scratch folder is in use. */
const TAG = "HEKATE_SCRATCH";

export type Scratch = AsyncDisposable & { folder: string; interrupted: boolean };

/**
 * A place to try things without touching the user's state. Disposing of it ends what was started meanwhile and
 * removes it; so does Ctrl-C, after which `exit` is called to end this process.
 */
export function openScratch(exit: () => void): Scratch {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "hekate-")));
  tagChildren(TAG, folder);
  const clear = once(async () => {
    await killProcessTree({ tag: [TAG, folder] });
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  const scratch = { folder, interrupted: false, [Symbol.asyncDispose]: clear };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      scratch.interrupted = true;
      void clear().finally(exit);
    });
  }
  return scratch;
}
