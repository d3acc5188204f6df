import { afterAll, expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfigFile } from "../../src/config/config.ts";
import { readRecipeFile } from "../../src/config/project.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld } from "../support/world.ts";

const dir = mkdtempSync(join(tmpdir(), "hekate-slips-"));
afterAll(() => rmSync(dir, { recursive: true }));

/** The message and the hint of the refusal. */
function refusal(content, name = "config.toml") {
  writeFiles(dir, { [name]: content });
  try {
    return name === "config.toml" ? readConfigFile(join(dir, name)) : readRecipeFile(dir);
  } catch ({ message, hint }) {
    return `${message}; ${hint}`;
  }
}

test.each([
  ["max = 4", "unknown key max; did you mean to put it under [agents]"],
  ["[agents]\napprove = true", "put it under [planner]"],
  ["[provider.glm]", "did you mean providers?"],
  ['[providers.glm]\nmodle = "m"', "did you mean model?"],
  ['[providers.glm]\napi_key = "dummy"', "name its variable in key_env"],
  ['[providers.glm]\nkey_env = "$GLM"', "leave out the $"],
  ['[agents.env]\nA = "1"', "must be text, not a table"],
  ["[review]\nenabled = False", "write true or false, in lower case"],
  ["[review]\nenabled: false", "write key = value"],
  ["[agents\nmax = 1", "close the header"],
  ['[agents]\nclaude = "/a\n', "close the quote"],
  ["[repos./work]", "put the path in quotes"],
])("the slip %j gets its own remedy", (content, words) => {
  expect(refusal(content)).toContain(words);
});

test("a key that a header above it has swallowed is sent back to the top", () => {
  expect(refusal('[shortcuts]\ncheck = "make"', ".hekate.toml")).toContain("put it at the top");
});

test.each(['[providers]\nglm = "opensesame"', '[redis]\nurl = ":opensesame@127.0.0.1"'])(
  "what may be a secret in %j is not repeated",
  (content) => {
    expect(refusal(content)).toContain(", not this text;");
  },
);

test.each([
  [{ repos: { work: { providers: [] } } }, '[repos."work"] is a relative path'],
  [{ planner: { provider: "glmm" } }, "planner.provider is glmm, but there is no such provider"],
  [{ hooks: { provider: "local" } }, "hooks.provider is local, but there is no such provider"],
])("%j still loads, and both doctor and a new epic point it out", async (config, words) => {
  await using world = await createWorld({ config });
  const { json } = await world.hekate("doctor", "--quick", "--json");
  expect(JSON.stringify(json)).toContain(JSON.stringify(words).slice(1, -1));
  const epic = await world.begin({ a: {} });
  expect(epic.notes).toContainEqual(expect.stringContaining(words));
});
