// Compiles the binary, runs the suite against it, and closes with the line `N passed, N failed`.
// With no argument it leaves out the long tests, and with --long it runs only those.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileIfStale } from "../tests/support/binaries.ts";
import { compile, root } from "./compile.ts";

/**
 * They install Hekate from nothing, play a whole story, start several machines, wait out quotas and limits, or spend long
 * in Beads, a browser or a real agent. Without them the suite ends within ten minutes, on a slow machine too.
 */
const LONG = [
  "tests/setup/npm.test.ts",
  "tests/setup/install-script.test.ts",
  "tests/docs/readme.test.ts",
  "tests/e2e/demo.test.ts",
  "tests/e2e/guide.test.ts",
  "tests/e2e/bounds.test.ts",
  "tests/e2e/company.test.ts",
  "tests/e2e/failover.test.ts",
  "tests/runtimes/codex.test.ts",
  "tests/runtimes/conformance.test.ts",
  "tests/worktrees/damage.test.ts",
  "tests/chaos/seeds.test.ts",
  "tests/chaos/remote/cases.test.ts",
  "tests/remote/checks.test.ts",
  "tests/remote/content.test.ts",
  "tests/remote/epics.test.ts",
  "tests/remote/setup.test.ts",
  "tests/remote/trust.test.ts",
  "tests/beads/faults.test.ts",
  "tests/beads/imported.test.ts",
  "tests/beads/planned.test.ts",
  "tests/dashboard/acting.test.ts",
  "tests/dashboard/page.test.ts",
  "tests/dashboard/truth.test.ts",
];
const asked = process.argv.slice(2).flatMap((word) => (word === "--long" ? LONG : word));
const chosen = asked.length > 0 ? asked : LONG.map((file) => `--path-ignore-patterns=${file}`);

compile();
compileIfStale();

const folder = mkdtempSync(join(tmpdir(), "hekate-report-"));
const report = join(folder, "junit.xml");
const flags = ["--parallel=4", "--timeout=180000", "--reporter=junit", `--reporter-outfile=${report}`];
const suite = Bun.spawn([process.execPath, "test", ...flags, ...chosen], {
  cwd: root,
  stdio: ["ignore", "inherit", "inherit"],
});
const code = await suite.exited;

const xml = (await Bun.file(report).exists()) ? await Bun.file(report).text() : "";
rmSync(folder, { recursive: true });
const total = (name: string) => Number(new RegExp(`<testsuites [^>]*\\b${name}="(\\d+)"`).exec(xml)?.[1] ?? 0);
const passed = total("tests") - total("failures") - total("skipped");
// A file that dies while loading fails the run without adding a failure to the report.
const failed = Math.max(total("failures"), code === 0 ? 0 : 1);

if (total("skipped") > 0) console.log(`${total("skipped")} tests were left out; the "left out" lines above say why.`);
console.log(`${passed} passed, ${failed} failed`);
process.exit(code);
