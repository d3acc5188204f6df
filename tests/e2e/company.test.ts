// Policies, clouds and old versions, with the real Claude Code.

import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { configFrom } from "../../src/config/config.ts";
import { bash, inTurn, startModel } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { createWorld, keyOf } from "../support/world.ts";

/** From here on, all that the world starts sees these files in /etc/claude-code. The real /etc is not written. */
function underPolicy(world, files) {
  const folder = join(world.dir, "policy");
  writeFiles(folder, Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)])));
  const kept = ["passwd", "group", "hosts", "alternatives"].flatMap((name) => [
    "--ro-bind-try",
    `/etc/${name}`,
    `/etc/${name}`,
  ]);
  const prefix = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/etc", ...kept, "--ro-bind", folder, "/etc/claude-code"];
  world.exec = (argv, options = {}) => world.start([...prefix, ...argv], options).done;
}

const withPolicies = testWith("bwrap");

withPolicies(
  "an agent whose hook is not in force is ended before its first tool, and the epic waits with the cause",
  async () => {
    await using world = await createWorld({ real: true, providers: { deepseek: {} } });
    underPolicy(world, { "managed-settings.d/10-hooks.json": { allowManagedHooksOnly: true } });
    const epic = await world.run({ a: { does: inTurn(bash('touch "$HOME/ran"')) } });
    expect([epic.code, ...epic.task("a").outcomes]).toEqual([3, "misconfigured"]);
    expect(epic.task("a").reason).toContain("10-hooks.json sets allowManagedHooksOnly");
    expect(existsSync(join(world.home, "ran"))).toBe(false);
  },
);

withPolicies(
  "a provider whose key a policy would send elsewhere is not started, and the login works within the rest",
  async () => {
    await using world = await createWorld({
      real: true,
      providers: { deepseek: {}, claude: { auth: "login" } },
      env: { CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token" },
    });
    underPolicy(world, {
      "managed-settings.json": { allowManagedPermissionRulesOnly: true },
      "managed-settings.d/gateway.json": { env: { ANTHROPIC_BASE_URL: world.models.claude.url } },
      "managed-mcp.json": { mcpServers: {} },
    });
    const epic = await world.run({ a: { does: inTurn(bash("node -e 'fs.writeFileSync(`a.txt`, ``)'")) } });
    expect(epic.stderr).toContain("gateway.json sets ANTHROPIC_BASE_URL, which would send deepseek's key");
    expect(epic.task("a")).toMatchObject({ providers: ["claude"], outcomes: ["landed"] });
    expect(JSON.stringify(world.requests().map(({ headers }) => headers))).not.toContain(keyOf("deepseek"));
    expect((await world.hekate("doctor", "--quick")).stdout).toMatch(/provider deepseek.*gateway\.json/);
  },
);

test("init, doctor and run refuse a Claude Code that is too old", async () => {
  await using world = await createWorld();
  writeFiles(world.bin, { old: "#!/bin/sh\necho '2.1.138 (Claude Code)'\n" });
  world.reconfigure({ agents: { claude: "old" } });
  for (const words of [
    ["init", "--yes"],
    ["doctor", "--quick"],
    ["run", "anything"],
  ]) {
    const { code, stdout, stderr } = await world.hekate(...words);
    expect([code > 0, stdout + stderr]).toEqual([
      true,
      expect.stringMatching(/2\.1\.138 is too old[\s\S]*claude update/),
    ]);
  }
  expect((await world.status()).epics).toEqual([]);
});

const CLOUD_SETTINGS = {
  foundry: (url) => ({ ANTHROPIC_FOUNDRY_BASE_URL: url, ANTHROPIC_FOUNDRY_API_KEY: "dummy-cloud-credential" }),
  vertex: (url) => ({
    ANTHROPIC_VERTEX_BASE_URL: url,
    ANTHROPIC_VERTEX_PROJECT_ID: "p",
    CLOUD_ML_REGION: "global",
    CLAUDE_CODE_SKIP_VERTEX_AUTH: "1",
  }),
  bedrock: (url) => ({
    ANTHROPIC_BEDROCK_BASE_URL: url,
    AWS_REGION: "us-east-1",
    AWS_BEARER_TOKEN_BEDROCK: "dummy-cloud-credential",
    AWS_EC2_METADATA_DISABLED: "true",
  }),
};

test.each(Object.keys(CLOUD_SETTINGS))(
  "init finds a company's Claude on %s, and its credentials stay out of the check",
  async (cloud) => {
    await using world = await createWorld({ real: true, providers: { claude: {} }, check: 'env >> "$HOME/seen"' });
    const env = { [`CLAUDE_CODE_USE_${cloud.toUpperCase()}`]: "1", ...CLOUD_SETTINGS[cloud](world.models.claude.url) };
    Object.assign(world.env, env);
    world.configure({ review: { enabled: false }, agents: { keep_awake: false }, alerts: { desktop: false } });
    await world.hekate("init", "--yes");
    expect(readFileSync(join(world.state, "config.toml"), "utf8")).toContain(`auth = "${cloud}"`);

    expect((await world.run({ a: {} })).status).toBe("complete");
    expect(JSON.stringify(world.requests("a")[0].headers).includes("dummy-cloud-credential")).toBe(cloud !== "vertex");
    expect(readFileSync(join(world.home, "seen"), "utf8")).not.toContain("dummy-cloud-credential");
  },
);

testWith("openssl")(
  "a client certificate and a private authority reach agents, and the key reaches no check",
  async () => {
    await using world = await createWorld({ real: true, providers: { deepseek: {} }, check: 'env >> "$HOME/seen"' });
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(world.dir, name));
    const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
    await world.exec([
      "openssl",
      "req",
      "-x509",
      "-newkey",
      "rsa:2048",
      "-nodes",
      "-keyout",
      key,
      "-out",
      cert,
      ...subject,
    ]);
    const tls = {
      cert: Bun.file(cert),
      key: Bun.file(key),
      ca: Bun.file(cert),
      requestCert: true,
      rejectUnauthorized: true,
    };
    await using gateway = Bun.serve({
      ...{ hostname: "127.0.0.1", port: 0, tls },
      fetch: async (request) =>
        fetch(world.models.deepseek.url + new URL(request.url).pathname, {
          method: "POST",
          body: await request.text(),
        }),
    });
    const env = { NODE_EXTRA_CA_CERTS: cert, CLAUDE_CODE_CLIENT_CERT: cert, CLAUDE_CODE_CLIENT_KEY: key };
    Object.assign(world.env, env);
    world.reconfigure({ providers: { deepseek: { base_url: `https://localhost:${gateway.port}`, auth: "none" } } });
    expect((await world.run({ a: {} })).status).toBe("complete");
    expect(readFileSync(join(world.home, "seen"), "utf8")).not.toContain(key);
  },
);

test("a provider's table and [agents] env set variables for Claude Code, but none that chooses the provider", async () => {
  await using world = await createWorld({
    real: true,
    providers: { local: { model: "tiny", env: { ANTHROPIC_CUSTOM_HEADERS: "x-team: blue" } } },
    env: { CLAUDE_CODE_EXTRA_BODY: '{"mark":1}', ANTHROPIC_MODEL: "other" },
    config: { agents: { env: ["CLAUDE_CODE_EXTRA_BODY", "ANTHROPIC_MODEL"] } },
  });
  await world.run({ a: {} });
  expect(world.requests()[0]).toMatchObject({ model: "tiny", headers: { "x-team": "blue" }, body: { mark: 1 } });
  expect(world.requests().flatMap(({ body }) => body.messages.map(({ role }) => role))).not.toContain("system");
  expect(() => configFrom({ providers: { glm: { env: { ANTHROPIC_BASE_URL: "x" } } } })).toThrow("is set by base_url");
});

test("init adopts the provider that the user's settings point at, with its key", async () => {
  await using box = await createSandbox();
  await using model = startModel();
  const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_AUTH_TOKEN: "dummy-own-token", ANTHROPIC_MODEL: "qwen" };
  writeFiles(box.home, { ".claude/settings.json": JSON.stringify({ env }) });
  const { stdout, stderr } = await box.hekate("init", "--yes");
  expect(stderr).toContain("local works");
  expect(stdout + stderr).not.toContain("dummy-own-token");
  expect((await box.hekate("providers", "--test")).stdout).toContain("local: qwen answered");
  expect(model.requests.at(-1).headers.authorization).toBe("Bearer dummy-own-token");
});
