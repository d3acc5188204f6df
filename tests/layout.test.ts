import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "../scripts/compile.ts";
import { openDatabase } from "../src/store/database.ts";

/** A folder imports only from itself and the rows below it. */
const ROWS = [
  ["main.ts"],
  ["cli", "hooks"],
  ["dashboard", "setup", "remote-worker"],
  ["actions"],
  ["reporting"],
  ["alerts"],
  ["workers", "remote-epics"],
  ["scheduler"],
  ["recovery", "beads-sync"],
  ["landing"],
  ["sessions"],
  ["planning", "review"],
  ["checks"],
  ["worktrees", "remote"],
  ["tasks", "agents"],
  ["routing"],
  ["providers", "memory", "guard", "shortcuts"],
  ["redis"],
  ["store", "git", "claude", "codex", "beads"],
  ["runtime"],
  ["config"],
  ["system"],
];

/** The file or folder that holds each table's SQL. A join or subquery belongs to the table that it starts from. */
const OWNERS = {
  "alerts/notify-command.ts": ["notices"],
  "beads-sync/sync-state.ts": ["beadsSyncs", "beadsLinks"],
  "checks/attempt-checks.ts": ["attemptChecks"],
  "checks/load.ts": ["checkLoads"],
  "checks/queue.ts": ["checkQueue"],
  "checks/results.ts": ["checks"],
  "memory/": [
    "checkouts",
    "lessons",
    "lessonWords",
    "forgottenLessons",
    "lessonArrivals",
    "givenLessons",
    "openFailures",
  ],
  "providers/health.ts": ["health"],
  "providers/model-outages.ts": ["modelOutages"],
  "providers/window-share.ts": ["windowReadings"],
  "providers/quota.ts": ["quotaWindows"],
  "providers/usage.ts": ["usage"],
  "redis/pull.ts": ["peers"],
  "redis/sync.ts": ["redisLink"],
  "remote/known-workers.ts": ["remoteWorkers"],
  "review/approvals.ts": ["holds"],
  "review/lessons.ts": ["findings"],
  "review/remarks.ts": ["remarks"],
  "review/returned-flags.ts": ["returnedFlags"],
  "review/reviewer-order.ts": ["firstOpinions"],
  "review/verdict-cache.ts": ["reviews"],
  "routing/history.ts": ["results"],
  "sessions/summarise.ts": ["summaries"],
  "shortcuts/session.ts": ["shortcutSessions", "shortcutLoads"],
  "store/alerts.ts": ["alerts"],
  "store/counters.ts": ["tallies"],
  "store/database.ts": ["formats"],
  "store/events.ts": ["events"],
  "store/outbox.ts": ["outbox"],
  "store/shared-values.ts": ["ownValues", "peerValues"],
  "tasks/": ["epics", "tasks"],
  "tasks/attempts.ts": ["attempts"],
  "tasks/grants.ts": ["grants"],
  "tasks/landings.ts": ["landings"],
  "tasks/messages.ts": ["messages"],
  "tasks/session-notices.ts": ["news"],
  "tasks/workers.ts": ["workers"],
};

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

test("no file imports itself through others, even for a type", () => {
  const cycles = [];
  const finished = new Set();
  function visit(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    else if (files.includes(file) && !finished.has(file)) {
      for (const target of new Set(importsOf(file, { types: true }))) visit(target, [...path, file]);
      finished.add(file);
    }
  }
  for (const file of files) visit(file, []);
  expect(cycles).toEqual([]);
});

const STATEMENT = /(["`])\s*(?:SELECT|INSERT|UPDATE|DELETE|REPLACE|WITH)\b.*?\1/gs;
const TABLE = /\b(?:FROM|JOIN|INTO|UPDATE)\s+(?!SET\b|json_each\b)(\w+|\$\{)/g;
const ROW_WRITE = /(?<![.\w]|function )(?:insert|update)\(\s*[\w.]+,\s*"?(\w+)/g;

/** The table that each statement starts from, and every table that is named outside a whole statement. */
function tablesUsedIn(code) {
  const named = (text, pattern) => [...text.matchAll(pattern)].map(([, table]) => table);
  const starts = (code.match(STATEMENT) ?? []).flatMap((statement) => {
    let outer = statement;
    while (/\([^()]*\)/.test(outer)) outer = outer.replace(/\([^()]*\)/g, ";");
    return named(outer, TABLE)[0] ?? named(statement, TABLE);
  });
  return [...starts, ...named(code.replace(STATEMENT, ""), TABLE), ...named(code, ROW_WRITE)];
}

test.each([
  ['db.query("DELETE FROM checks WHERE at < ?")', ["checks"]],
  ["`SELECT (SELECT count(*) FROM tasks)\n FROM epics JOIN news ON id = epicId`", ["epics"]],
  ['"INSERT INTO outbox SELECT id FROM events ON CONFLICT DO UPDATE SET n = 1"', ["outbox"]],
  ['select(db, "WHERE id IN (SELECT epicId FROM alerts)")', ["alerts"]],
  ['update(\n  context.db,\n  "tasks", { id }, changes)', ["tasks"]],
])("the search for SQL reads %j", (code, tables) => {
  expect(tablesUsedIn(code)).toEqual(tables);
});

test("every table has one owner", () => {
  using db = openDatabase({ path: ":memory:" });
  const sql = "SELECT name FROM pragma_table_list WHERE type != 'shadow' AND name NOT GLOB 'sqlite_*'";
  expect(Object.values(OWNERS).flat().sort()).toEqual(db.query(sql).values().flat().sort());
});

test("a table's SQL stays with its owner", () => {
  const owns = (file, table) =>
    Object.entries(OWNERS).some(([owner, tables]) => file.startsWith(owner) && tables.includes(table));
  // rows.ts builds statements for the owners, whose calls name the table. epic-rows.ts copies rows without reading them.
  const strays = files
    .filter((file) => file !== "store/rows.ts" && file !== "store/epic-rows.ts")
    .flatMap((file) =>
      tablesUsedIn(readFileSync(join(src, file), "utf8"))
        .filter((table) => !owns(file, table))
        .map((table) => `${file} uses ${table}`),
    );
  expect(strays).toEqual([]);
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
  const usersOfCodex = files.filter(
    (file) => folderOf(file) !== "codex" && importsOf(file, { types: true }).some((name) => name.startsWith("codex/")),
  );
  expect(usersOfCodex.sort()).toEqual(["agents/runtime.ts", "main.ts"]);
  const asking = files.filter((file) => /runtime [!=]== "/.test(readFileSync(join(src, file), "utf8")));
  expect(asking.filter((file) => !["claude", "codex"].includes(folderOf(file)))).toEqual([]);
});

test("the hook path can load neither cli/, ioredis nor BullMQ", () => {
  const reached = new Set(["hooks/main.ts"]);
  for (const file of reached) {
    if (files.includes(file)) for (const target of importsOf(file, { types: false })) reached.add(target);
  }
  expect(reached).toContain("store/database.ts");
  expect([...reached].filter((name) => name.startsWith("cli/") || name === "ioredis" || name === "bullmq")).toEqual([]);
});
