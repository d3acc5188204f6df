import { expect, test } from "bun:test";
import { linesOf } from "../../src/system/lines.ts";
import { run } from "../../src/system/run.ts";

const sh = (script, options = {}) =>
  run(["sh", "-c", script], { env: { PATH: "/usr/bin:/bin" }, timeoutMs: 60_000, ...options });

test("long output keeps its start and its end, and says how much is missing", async () => {
  const { stdout, truncated } = await sh("seq 1 200000", { maxBytes: 100 });
  expect(truncated).toBe(true);
  expect(stdout).toMatch(/^1\n2\n[\s\S]*\[… 1288795 bytes were not kept …\][\s\S]*\n200000\n$/);
  expect(stdout.length).toBeLessThan(140);
});

test("a program that ignores SIGTERM is still ended at its time limit", async () => {
  expect(await sh("trap '' TERM; exec sleep 600", { timeoutMs: 100 })).toMatchObject({ timedOut: true });
});

test("a missing program is an error that names it", async () => {
  await expect(run(["no-such-program"], { env: {}, timeoutMs: 1000 })).rejects.toThrow(
    "could not start no-such-program",
  );
});

test("lines are split across chunks, and one that is too long is dropped", async () => {
  const bytes = Buffer.from("é1\n0123456789abc\n\nlast");
  const reader = ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte))).getReader();
  expect(await Array.fromAsync(linesOf(reader, 10))).toEqual(["é1", null, "", "last"]);
});
