// Stands between one machine and Redis. A test sees each command before Redis does, and can cut the link.
import { connect, createServer } from "node:net";

/** The first whole command in the bytes, as its words, with the number of bytes that it takes. */
function firstCommand(bytes) {
  let at = 0;
  const number = () => {
    const end = bytes.indexOf("\r\n", at);
    const value = end < 0 ? Number.NaN : Number(bytes.toString("latin1", at + 1, end));
    at = end + 2;
    return value;
  };
  const count = number();
  const words = [];
  while (words.length < count) {
    const length = number();
    if (!(at + length + 2 <= bytes.length)) return undefined;
    words.push(bytes.subarray(at, at + length));
    at += length + 2;
  }
  return count > 0 ? { words, size: at } : undefined;
}

/** Sends a write to a key that nobody reads. To its reader it is as if Redis had evicted it, or let it expire. */
export function loseWrite([, key]) {
  key.write("x", key.length - 1);
}

/** `onCommand` may change the words' bytes in place. The command waits until it has resolved. Each reply takes `delayMs`. */
export async function startRelay(redis, onCommand = (_words) => {}, delayMs = 0) {
  const sockets = new Set();
  let isCut = false;
  const server = createServer((client) => {
    const upstream = connect(redis.port, "127.0.0.1");
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => [sockets.delete(socket), other.destroy()]);
    }
    const reply = (bytes) => isCut || client.write(bytes);
    upstream.on("data", (bytes) => (delayMs > 0 ? setTimeout(reply, delayMs, bytes) : reply(bytes)));

    let unread = Buffer.alloc(0);
    let passed = Promise.resolve();
    client.on("data", (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      for (let command = firstCommand(unread); command; command = firstCommand(unread)) {
        const { words, size } = command;
        const whole = unread.subarray(0, size);
        unread = unread.subarray(size);
        passed = passed.then(async () => {
          if (!isCut) await onCommand(words);
          if (!isCut) upstream.write(whole);
        });
      }
    });
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const closeAll = () => {
    for (const socket of sockets) socket.destroy();
  };

  return {
    url: `redis://127.0.0.1:${server.address().port}`,
    /** Nothing passes, and neither end is told. */
    cut() {
      isCut = true;
    },
    /** The connections that have lost bytes are reset, as a router that has forgotten them does. */
    mend() {
      closeAll();
      isCut = false;
    },
    [Symbol.dispose]() {
      server.close();
      closeAll();
    },
  };
}
