// Whether the dashboard stays smooth with 500 tasks: the compiled binary in Chromium, on recorded epics of 500 and 50.
// And how soon it shows an epic's diff of 20,000 lines.
import { count } from "../src/system/text.ts";
import { updateTask } from "../src/tasks/tasks.ts";
import { createRecords, recordEpic, recordLargeEpic } from "../tests/dashboard/records.ts";
import { compileIfStale } from "../tests/support/binaries.ts";
import { launchBrowser, startDashboard, visit } from "../tests/support/dashboard.ts";
import { interleave, reportRatio, reportValue, timed } from "./support/measure.ts";

const ROUNDS = Number(process.argv[2] ?? 15);

compileIfStale();
await using box = await createRecords();
recordLargeEpic(box.db, "large", 500);
recordLargeEpic(box.db, "small", 50);
const dashboard = await startDashboard(box, "--json");
await using browser = await launchBrowser();

async function watch(epic: string) {
  // With no GPU, turning the spinners would take the processor from what is measured.
  const { page } = await visit(browser, dashboard, { hash: `#epic=${epic}`, reducedMotion: "reduce" });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  /** The processor time of the page's main thread, until it has drawn what the selector finds. */
  const costOf = async (act: () => unknown, selector: string) => {
    const before = await busy();
    await act();
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector, { polling: 50 });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    return (await busy()) - before;
  };

  let [changed, opened] = [0, 0];
  return {
    load: () => timed(() => page.reload().then(() => page.locator(".attempt").first().waitFor({ state: "attached" }))),
    answer: () => timed(async () => (await dashboard.get("/api/overview", { epic })).text()),
    change() {
      const id = `${epic}.t${34 + (changed++ % 16)}`;
      const title = `Change ${changed}`;
      return costOf(() => updateTask(box.db, id, { title, state: "verifying" }), `.node[aria-label*="${title},"]`);
    },
    open() {
      const key = `t${opened++ % 50}`;
      const follow = () => page.evaluate((id) => document.getElementById(id)?.click(), `task-${epic}.${key}`);
      return costOf(follow, `aside[aria-label="Task ${key}"]`);
    },
  };
}

const [large, small] = [await watch("large"), await watch("small")];
const cases = [
  ["answer", "the server's answer to one poll", 100],
  ["change", "the page's processor time to show a change", 100],
  ["open", "the page's processor time to open a task", 100],
  ["load", "loading the page", 1000],
] as const;

for (const [name, what, atMost] of cases) {
  const samples = await interleave({ large: large[name], small: small[name] }, { rounds: ROUNDS, warmUp: 1 });
  reportValue(`${what}, 500 tasks`, samples.large, " ms", { atMost });
  reportRatio(`${what}, 500 tasks beside 50`, samples.large, samples.small);
}

for (const files of [1, 200]) {
  const id = `diff-${files}`;
  const base = await box.git("rev-parse", "HEAD");
  const tasks: Record<string, object> = {};
  const code = (lines: number) =>
    Array.from({ length: lines }, (_, n) => `export const value${n} = compute("line ${n}", ${n}); // why\n`).join("");
  // Each of ten tasks adds a tenth of every file.
  for (let task = 1; task <= 10; task++) {
    const paths = Array.from({ length: files }, (_, n) => `${id}/${n}.ts`);
    await box.commit(Object.fromEntries(paths.map((path) => [path, code((2000 * task) / files)])));
    tasks[`t${task}`] = { state: "landed", landedAs: await box.git("rev-parse", "HEAD") };
  }
  await box.git("branch", `hekate/${id}`);
  recordEpic(box.db, id, tasks, { repo: box.repo, gitDir: `${box.repo}/.git`, base, status: "complete", endedAt: 1 });

  const { page } = await visit(browser, { url: dashboard.control }, { hash: `#epic=${id}`, reducedMotion: "reduce" });
  async function open() {
    await page.getByRole("link", { name: "Tasks" }).click();
    await page.locator(".node").first().waitFor();
    return timed(async () => {
      await page.getByRole("link", { name: "Changes" }).click();
      await page.waitForFunction(() => document.querySelector(".added .code-keyword"));
    });
  }
  const samples = await interleave({ open }, { rounds: ROUNDS, warmUp: 1 });
  reportValue(`opening a diff of 20,000 lines in ${count(files, "file")}`, samples.open, " ms", { atMost: 1000 });
}
