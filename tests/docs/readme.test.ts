import { expect, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { startModel } from "../support/model.ts";
import { answers, createWorld } from "../support/world.ts";

const blocks = [...readFileSync(join(root, "README.md"), "utf8").matchAll(/```(sh|text)\n([\s\S]*?)```/g)];
const steps = blocks.flatMap(([, kind, text]) =>
  text
    .trim()
    .split("\n")
    .map((line) => ({ kind, line })),
);

test("the README's commands take a new user from install to a merged epic", async () => {
  await using world = await createWorld({ real: true, check: "true" });
  await using own = startModel();
  world.planner = answers(world.plan({ greeting: {} }));
  // The `hekate` that is run is the one that the README installs, and init is given no Redis to find.
  await world.exec(["rm", join(world.bin, "hekate")]);
  symlinkSync(join(world.home, ".local/bin/hekate"), join(world.bin, "hekate"));
  using notRedis = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data: (socket) => void socket.end() } });
  const envFor = (line) => (line.includes("init") ? { HEKATE_REDIS_URL: `redis://127.0.0.1:${notRedis.port}` } : {});

  // The demo has a test of its own, and this is `npm test`.
  const toRun = steps.filter(({ line }) => !/^npm (test|run demo)\b/.test(line));
  expect(toRun.length).toBeGreaterThan(5);
  for (const { kind, line } of toRun) {
    const cwd = line.startsWith("hekate") ? world.repo : root;
    const result =
      kind === "text"
        ? await world.claude(own, line, { hooks: false })
        : await world.exec(["sh", "-c", line], { cwd, env: envFor(line) });
    expect({ line, code: result.code, stderr: result.code && result.stderr }).toEqual({ line, code: 0, stderr: 0 });
  }
  expect(existsSync(join(world.repo, "greeting.txt"))).toBe(true);
});
