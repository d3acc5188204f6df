import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { root } from "../../scripts/compile.ts";

test("every insert names its columns, so that an older runner survives a migration that adds one", () => {
  const files = [...new Bun.Glob("src/**/*.ts").scanSync({ cwd: root, absolute: true })];
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => /INTO \w+\s+VALUES/.test(readFileSync(file, "utf8")))).toEqual([]);
});
