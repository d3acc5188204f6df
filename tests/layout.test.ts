import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "../scripts/compile.ts";

/** A folder imports only from itself and the rows below it. */
const ROWS = [
  ["main.ts"],
  ["cli", "hooks"],
  ["dashboard", "setup"],
  ["actions"],
  ["reporting"],
  ["alerts"],
  ["workers"],
  ["scheduler"],
  ["recovery", "beads-sync"],
  ["landing"],
  ["sessions"],
  ["planning", "review"],
  ["checks"],
  ["worktrees"],
  ["tasks", "agents"],
  ["routing"],
  ["providers", "memory", "guard", "shortcuts"],
  ["redis"],
  ["store", "git", "claude", "beads"],
  ["runtime"],
  ["config"],
  ["system"],
];

const src = join(root, "src");
const files = [...new Bun.Glob("**/*.{ts,tsx}").scanSync(src)];
const folderOf = (file) => file.split("/")[0];
const rowOf = (file) => ROWS.findIndex((row) => row.includes(folderOf(file)));

/** Packages by name, and the project's files by their path under src/. */
function importsOf(file, { types }) {
  const text = readFileSync(join(src, file), "utf8");
  const specifiers = types
    ? [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, path]) => path)
    : new Bun.Transpiler({ loader: file.endsWith("x") ? "tsx" : "ts" }).scanImports(text).map(({ path }) => path);
  return specifiers.map((path) => (path.startsWith(".") ? relative(src, join(src, dirname(file), path)) : path));
}

test("each folder imports only from the rows below it", () => {
  expect(files.filter((file) => rowOf(file) < 0)).toEqual([]);
  const upward = files.flatMap((file) =>
    importsOf(file, { types: true })
      .filter((target) => files.includes(target) && folderOf(target) !== folderOf(file) && rowOf(target) <= rowOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("citty, consola and clack are used only in cli/", () => {
  const users = files.filter((file) =>
    importsOf(file, { types: true }).some((name) => /^(citty|consola|@clack)/.test(name)),
  );
  expect([...new Set(users.map(folderOf))]).toEqual(["cli"]);
});

test("only claude/ reads Claude Code's stream, and only agents/runtime.ts chooses a runtime", () => {
  const usersOf = (pattern) =>
    files.filter(
      (file) => folderOf(file) !== "claude" && importsOf(file, { types: true }).some((name) => pattern.test(name)),
    );
  expect(usersOf(/^claude\/(stream|headless|token-meter|log-line)\.ts$/)).toEqual([]);
  expect(usersOf(/^claude\/runtime\.ts$/)).toEqual(["agents/runtime.ts"]);
});

test("the hook path can load neither cli/ nor ioredis", () => {
  const reached = new Set(["hooks/main.ts"]);
  for (const file of reached) {
    if (files.includes(file)) for (const target of importsOf(file, { types: false })) reached.add(target);
  }
  expect(reached).toContain("store/database.ts");
  expect([...reached].filter((name) => name.startsWith("cli/") || name === "ioredis")).toEqual([]);
});
