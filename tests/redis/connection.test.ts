import { expect, test } from "bun:test";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { probeRedis, redisState, syncShared } from "../../src/redis/sync.ts";
import { HOUR, MINUTE } from "../../src/system/clock.ts";
import { createHome } from "../support/homes.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";

const redisTest = testWith("redis-server");

/** Accepts connections, counts them, and answers with `reply` or not at all. */
function listener(reply = undefined) {
  const server = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: { open: () => void seen.connections++, data: (socket) => void (reply && socket.write(reply)) },
  });
  const seen = { connections: 0, url: `redis://127.0.0.1:${server.port}`, [Symbol.dispose]: () => server.stop(true) };
  return seen;
}

redisTest("a password and a database number are used", async () => {
  await using redis = await startRedis({ password: "p@ss/w%rd#1" });
  using home = createHome(`${redis.url}/3`);
  home.share("health:glm", "ready");
  await home.sync();

  expect(await redis.keys(3)).toContain("hekate:health:glm");
  expect(await redis.keys(0)).toEqual([]);
});

redisTest("a user who may touch only hekate:* can sync", async () => {
  await using redis = await startRedis({ password: "for-the-admin" });
  await redis.call("ACL", "SETUSER", "team", "on", ">for-the-team", "~hekate:*", "+@all", "-@dangerous");
  using home = createHome(`redis://team:for-the-team@127.0.0.1:${redis.port}`);
  home.share("health:glm", "ready");
  expect(await home.failure()).toBe("up");

  await redis.call("ACL", "SETUSER", "team", "resetkeys", "~other:*");
  expect(await home.failure()).toContain("lacks a permission");
});

redisTest("each refusal names its cause and never the password", async () => {
  await using redis = await startRedis({ password: "right-one" });
  using home = createHome();
  const at = `127.0.0.1:${redis.port}`;

  expect(await home.failure(`redis://:wr0ng@${at}`)).toStartWith(`redis://${at}: it refused the user or password`);
  expect(await home.failure(`redis://${at}`)).toContain("it wants a password");
  expect(await home.failure(`${redis.url}/99`)).toContain("no such database");
  expect(await redis.keys()).toEqual([]);
  await redis.kill();
  expect(await home.failure(redis.url)).toContain("the connection was refused");
  expect(home.db.serialize().toString("latin1")).not.toMatch(/wr0ng|right-one/);
});

test("a URL that cannot be meant is explained without being quoted", async () => {
  using server = listener();
  const at = server.url.replace("redis://", "");
  for (const url of [`http://${at}`, at, `redis://${at}/hush`, `redis://${at}?password=hush`, `redis://${at}#hush`]) {
    const { reason } = await probeRedis(url);
    expect(reason).toStartWith("the configured URL: it must read redis");
    expect(reason).not.toContain("hush");
  }
  expect(server.connections).toBe(0);
});

test("a server that is no Redis is away", async () => {
  using web = listener("HTTP/1.1 400 Bad Request\r\n\r\n");
  expect((await probeRedis(web.url)).kind).toBe("away");
});

testWith("redis-server", "openssl")("rediss:// works, with a trusted certificate only", async () => {
  await using redis = await startRedis({ password: "over-tls", tls: true });
  expect((await probeRedis(redis.url, MINUTE)).reason).toContain("certificate is not trusted");

  // The authorities are read when a process starts.
  const script = `import { probeRedis } from ${JSON.stringify(join(root, "src/redis/sync.ts"))};
    console.log((await probeRedis(process.env.URL, 60_000)).kind);`;
  const env = { URL: redis.url, NODE_EXTRA_CA_CERTS: redis.certificate };
  expect(await Bun.spawn([process.execPath, "-e", script], { env }).stdout.text()).toBe("up\n");
});

redisTest("a probe finds a full Redis, and leaves nothing in a sound one", async () => {
  await using redis = await startRedis();
  expect(await probeRedis(redis.url, MINUTE)).toEqual({ kind: "up" });
  expect(await redis.keys()).toEqual([]);
  await redis.fill();
  expect((await probeRedis(redis.url, MINUTE)).reason).toContain("it is full");
});

redisTest("going away and coming back are one event each", async () => {
  await using redis = await startRedis();
  using home = createHome(redis.url);
  expect(redisState(home.db, redis.url).reason).toContain("not yet reached");
  await home.sync();
  home.db.run("DELETE FROM events");

  await redis.kill();
  for (let n = 0; n < 3; n++) await home.trySync();
  expect(redisState(home.db, redis.url).kind).toBe("away");
  await redis.restart();
  await home.sync();
  expect(redisState(home.db, redis.url)).toEqual({ kind: "up" });
  expect(home.events()).toEqual(["redis_away", "redis_back"]);
});

test("of twelve heartbeats within the age, one connects", async () => {
  using server = listener("-ERR busy\r\n");
  using home = createHome();
  await Promise.all(Array.from({ length: 12 }, () => syncShared(home.db, server.url, HOUR)));
  expect(server.connections).toBe(1);
});

test("a Redis that never answers is given up on, then left alone for a while", async () => {
  using hung = listener();
  using home = createHome();
  expect((await syncShared(home.db, hung.url)).reason).toContain("no answer");
  home.db.run("UPDATE redisLink SET triedAt = ?", [Date.now()]);
  expect((await syncShared(home.db, hung.url)).reason).toContain("no answer");
  expect(hung.connections).toBe(1);

  home.db.run("UPDATE redisLink SET triedAt = triedAt - ?", [MINUTE]);
  await syncShared(home.db, hung.url);
  expect(hung.connections).toBe(2);
});
