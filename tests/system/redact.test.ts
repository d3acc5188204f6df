import { expect, test } from "bun:test";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { startCollector } from "../support/state.ts";

// None has the shape of a credential, so only knowing the value can mask it.
const SECRETS = {
  presetVariable: "dummy-of-a-preset",
  namedVariable: "dummy-of-a-table",
  plannerVariable: "dummy-of-the-planner",
  keyFile: "dummy-in-a-file",
  redis: "dummy/of/redis",
  redisEncoded: "dummy%2Fof%2Fredis",
};

async function boxWithSecrets(tables = {}) {
  const env = {
    DEEPSEEK_API_KEY: SECRETS.presetVariable,
    LOCAL: SECRETS.namedVariable,
    PLANNER: SECRETS.plannerVariable,
  };
  const box = await createSandbox({ env });
  writeFiles(box.state, { "keys/glm": `${SECRETS.keyFile}\n` });
  box.configure({
    providers: { local: { base_url: "http://127.0.0.1:9", model: "any", key_env: "LOCAL" } },
    planner: { key_env: "PLANNER" },
    redis: { url: `redis://:${SECRETS.redisEncoded}@127.0.0.1:9` },
    ...tables,
  });
  return box;
}

test("a command that loads no config and reads no key masks every key and the Redis password", async () => {
  await using box = await boxWithSecrets();
  for (const secret of Object.values(SECRETS)) {
    const { stderr } = await box.hekate(secret);
    expect(stderr).toContain("[redacted]");
    expect(stderr).not.toContain(secret);
  }
  expect((await box.hekate("dummy-of-nobody")).stderr).toContain("dummy-of-nobody");
});

test("a hook masks them too", async () => {
  using collector = startCollector();
  await using box = await boxWithSecrets({ events: { url: collector.url } });
  const secrets = Object.values(SECRETS);
  await box.hook("Notification", { message: secrets.join(" ") });
  const { stdout } = await box.hekate("events", "--json");
  expect(stdout).toContain(secrets.map(() => "[redacted]").join(" "));
});

test("a broken config leaves the secrets masked that do not depend on it", async () => {
  await using box = await boxWithSecrets();
  box.configure("[providers");
  const env = { HEKATE_REDIS_URL: "redis://:dummy-of-the-override@127.0.0.1:9" };
  for (const secret of [SECRETS.presetVariable, SECRETS.keyFile, "dummy-of-the-override"]) {
    expect((await box.hekate(secret, { env })).stderr).toContain("[redacted]");
  }
});
