import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "../../scripts/compile.ts";
import { ATTEMPT_TAG, environment, setEnvironment, tagChildren } from "../../src/system/environment.ts";
import { run } from "../../src/system/run.ts";

const inherited = async (name) => (await run(["/bin/sh", "-c", `printf %s "$${name}"`], { timeoutMs: 60_000 })).stdout;

test("only the entry point touches the process's variables", () => {
  const touches = /\b(process|Bun|import\.meta)\.env\b|\benv\b[^\n]*(= process;|from "(node:)?process")/;
  const files = [...new Bun.Glob("src/**/*.{ts,tsx}").scanSync(root)];
  expect(files.filter((file) => touches.test(readFileSync(join(root, file), "utf8")))).toEqual(["src/main.ts"]);
});

test("children inherit the snapshot, with a relative home made absolute", async () => {
  const variables = { HEKATE_HOME: "state", COLOUR: "red" };
  using _variables = setEnvironment(variables);
  variables.COLOUR = "blue";
  expect(await inherited("COLOUR")).toBe("red");
  expect(await inherited("HEKATE_HOME")).toBe(resolve("state"));
});

test("a worker tags its children without counting as one of them", async () => {
  using _variables = setEnvironment({});
  {
    using _tag = tagChildren(ATTEMPT_TAG, "w1");
    expect(await inherited(ATTEMPT_TAG)).toBe("w1");
    expect(environment().worker).toBeUndefined();
  }
  expect(await inherited(ATTEMPT_TAG)).toBe("");
});
