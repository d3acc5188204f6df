// Plain system calls: Bun.stdin starts a thread pool, and process.stdin loads all of node:stream.
import { readSync } from "node:fs";
import { codeOf } from "../system/errors.ts";

const MAX_BYTES = 64 * 1024 * 1024;

/** All of stdin, as text. */
export function readStdin(): string {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let chunk = nextChunk(); chunk.length > 0; chunk = nextChunk()) {
    size += chunk.length;
    // The rest is still read, so that the writer does not get a broken pipe.
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) throw new Error("the payload is larger than 64 MB, and was ignored");
  return new TextDecoder().decode(Bun.concatArrayBuffers(chunks));
}

const buffer = new Uint8Array(64 * 1024);

/** Empty at the end. */
function nextChunk(): Uint8Array {
  for (;;) {
    try {
      return buffer.slice(0, readSync(0, buffer));
    } catch (error) {
      // The pipe is non-blocking, and its writer has not caught up.
      if (codeOf(error) !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
}
