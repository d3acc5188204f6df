// What a Mac does differently, imitated on Linux. No Mac has run these.

import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, signFor } from "../../scripts/compile.ts";
import { openDatabase } from "../../src/store/database.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { orUndefined } from "../../src/system/errors.ts";
import { allProcesses } from "../../src/system/platform.ts";
import { recordedUnder, recordFolder } from "../../src/system/process-records.ts";
import { identify } from "../../src/system/processes.ts";
import { zaiExhausted } from "../support/errors.ts";
import { bash, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createSandbox, until, writeFiles } from "../support/sandbox.ts";
import { createState } from "../support/state.ts";
import { createWorld, startingTogether } from "../support/world.ts";

/** Like Apple's, it shows no environment for the system's own programs, and it logs each call. */
const APPLES_PS = `#!/bin/sh
echo "$*" >> "@log@"
case $1 in axeww) ;; *) exec /bin/ps "$@" ;; esac
/bin/ps "$@" | awk '$2 ~ /(^|\\/)(sh|bash|sleep|npm)$/ { print $1; next } { print }'
`;

async function createMac({ env = {}, ...options } = {}) {
  const world = await createWorld({ ...options, env: { HEKATE_PORTABLE: "1", ...env } });
  const log = join(world.dir, "ps-calls");
  writeFiles(world.bin, { ps: APPLES_PS.replace("@log@", log) });
  return Object.assign(world, { psCalls: () => readFileSync(log, "utf8").split("\n").length });
}

const testOnLinux = test.skipIf(process.platform !== "linux");
const leavesOrphan = (name) => `(sleep 1000 >/dev/null 2>&1 & echo $! > "$TMPDIR/${name}")`;
const isRunning = (world, name) => identify(Number(readFileSync(join(world.dir, "tmp", name), "utf8"))) !== undefined;

testOnLinux("orphans whose environment is hidden end with their script and with their agent", async () => {
  await using world = await createMac({ real: true, check: leavesOrphan("of-check") });
  const epic = await world.run({ a: { does: inTurn(bash(`${leavesOrphan("of-agent")}; touch a.txt`)) } });
  expect(epic.status).toBe("complete");
  expect(["of-check", "of-agent"].map((name) => isRunning(world, name))).toEqual([false, false]);
  expect(readdirSync(join(world.state, "processes"))).toEqual([]);
});

testOnLinux("so do those of a check whose worker is killed", async () => {
  await using world = await createMac({ check: `${leavesOrphan("orphan")}; sleep 1000` });
  const epic = await world.begin({ a: {} });
  await until(() => existsSync(join(world.dir, "tmp", "orphan")));
  await world.hekate("cancel", epic.id);
  expect(isRunning(world, "orphan")).toBe(false);
  await world.quiet();
});

test("a recorded id that another process has since got stands for nothing", async () => {
  using _state = createState();
  await using other = Bun.spawn(["sleep", "1000"]);
  const tag = ["TEST_TAG", "1"];
  const file = join(recordFolder(tag), String(other.pid));
  writeFiles(dirname(file), { [other.pid]: "" });
  expect(recordedUnder(tag, allProcesses()).map(({ pid }) => pid)).toEqual([other.pid]);
  utimesSync(file, Date.now() / 1000 - 3600, Date.now() / 1000 - 3600);
  expect(recordedUnder(tag, allProcesses())).toEqual([]);
});

testOnLinux("twelve idle agents start at most two ps a second", async () => {
  await using world = await createMac({ providers: { deepseek: { slots: 12 } } });
  await world.begin(startingTogether(world, 12, () => () => ({ hang: true })));
  await until(() => world.requests().length === 12);
  const [before, from] = [world.psCalls(), Date.now()];
  await Bun.sleep(4000);
  expect(world.psCalls() - before).toBeLessThanOrEqual((2 * (Date.now() - from)) / 1000);
});

test("the machine is kept awake while an epic runs or waits for a reset, and no longer", async () => {
  await using world = await createWorld({
    providers: { glm: { intercept: () => zaiExhausted() } },
    config: { agents: { keep_awake: true } },
  });
  const awake = join(world.home, "awake");
  writeFiles(world.bin, {
    caffeinate: `#!/bin/sh\nmkdir -p ${awake}/$3\nwhile ps -o stat= -p $3 | grep -qv Z; do sleep 0.1; done\nrmdir ${awake}/$3\n`,
  });
  const epic = await world.begin({ a: {} });
  await until(async () => (await world.epic(epic)).waits_until);
  await until(() => readdirSync(awake).length === 1);
  await world.hekate("cancel");
  await world.quiet();
  expect(readdirSync(awake)).toEqual([]);
});

testWith("sqlite3-3.39")("the schema and every query work on the SQLite of macOS 13", async () => {
  const texts = [...new Bun.Glob("src/**/*.ts").scanSync({ cwd: root, absolute: true })].map((file) =>
    readFileSync(file, "utf8"),
  );
  const statements = texts.flatMap((code) =>
    [...code.matchAll(/(["`])\s*((?:SELECT|INSERT|UPDATE|DELETE|REPLACE|WITH)\b.*?)\1/gs)].map(([, , sql]) =>
      sql.replace(
        /\$\{(\w+)\}/g,
        (_, name) =>
          new RegExp(`const ${name} =\\s*(["\`])(.*?)\\1`, "s").exec(code)?.[2] ?? (name === "clause" ? "" : "id"),
      ),
    ),
  );
  using db = openDatabase({ path: ":memory:" });
  // The rest are put together at run time, from names of tables and columns.
  const whole = statements.filter((sql) => orUndefined(() => db.prepare(sql)));
  expect(whole.length).toBeGreaterThan(0.9 * statements.length);

  const script = [
    "CREATE TABLE formats (version, oldestReader);",
    ...MIGRATIONS,
    ...whole.map((sql) => `EXPLAIN QUERY PLAN ${sql};`),
  ];
  const { stderr } = Bun.spawnSync([Bun.which("sqlite3-3.39")], { stdin: Buffer.from(script.join("\n")), env: {} });
  expect(stderr.toString()).toBe("");
});

test("the binary for Intel Macs is signed and verified, or not built", async () => {
  await using box = await createSandbox();
  writeFiles(box.bin, { codesign: `#!/bin/sh\necho "$*" >> ${box.dir}/signed\n` });
  signFor("bun-darwin-x64", "hekate", join(box.bin, "codesign"));
  expect(readFileSync(join(box.dir, "signed"), "utf8")).toBe("--force --sign - hekate\n--verify hekate\n");
  expect(() => signFor("bun-darwin-x64", "hekate", null)).toThrow("build it on a Mac");
});
