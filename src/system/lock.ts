import { Database } from "bun:sqlite";
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "./errors.ts";

// An exclusive SQLite transaction on an empty side file is a lock that the kernel frees, that children do not
// inherit, and that needs no native call. Garbage-collecting its Database would release it, so they are kept here.
const held = new Set<Database>();

/** Takes the lock if it is free. Disposing of the result releases it, as does this process's death. */
export function tryLock(path: string): Disposable | undefined {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  let file: Database | undefined;
  try {
    file = new Database(path);
    file.run("PRAGMA journal_mode = OFF");
    file.run("BEGIN EXCLUSIVE");
    return holding(file);
  } catch (error) {
    file?.close();
    const code = codeOf(error) ?? "";
    // Its holder removed the folder meanwhile, as a reaper does when it is done. Apple's SQLite has a code of its own for it.
    const removed =
      /^SQLITE_IOERR_(FSTAT|VNODE)$/.test(code) || (code === "SQLITE_CANTOPEN" && !existsSync(dirname(path)));
    if (code.startsWith("SQLITE_BUSY") || removed) return undefined;
    throw error;
  }
}

function holding(file: Database): Disposable {
  held.add(file);
  return {
    [Symbol.dispose]() {
      if (held.delete(file)) file.close();
    },
  };
}

/** Waits for the lock; throws the signal's reason if that is aborted first. */
export async function lock(path: string, signal?: AbortSignal): Promise<Disposable> {
  for (let pause = 2; ; pause = Math.min(pause * 1.5, 50)) {
    signal?.throwIfAborted();
    const taken = tryLock(path);
    if (taken) return taken;
    await Bun.sleep(pause * (0.5 + Math.random()));
  }
}

/** Takes the lowest free lock of a numbered series. */
export function lockFirstFree(pathOf: (index: number) => string): Disposable & { index: number } {
  for (let index = 0; ; index++) {
    const taken = tryLock(pathOf(index));
    if (taken) return { ...taken, index };
  }
}
