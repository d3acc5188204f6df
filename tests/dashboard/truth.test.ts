// What the page says of recorded epics.

import { expect } from "bun:test";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { updateEpic } from "../../src/tasks/epics.ts";
import { updateTask } from "../../src/tasks/tasks.ts";
import { testWith } from "../support/programs.ts";
import { button, node, sharedBrowser, shows } from "./browser.ts";
import { createRecords, RECIPE, recordEpic, recordLargeEpic } from "./records.ts";

const test = testWith("chromium");
const open = sharedBrowser();

test("what needs a look heads a complete epic, which stays while others begin and fail", async () => {
  await using box = await createRecords();
  const doubts = { unmet: ["Refunds work."], notes: ["The check is flaky."], assumptions: ["Prices are in euros."] };
  const cart = { state: "landed", covered: false, unseenFiles: ["cart.css"] };
  recordEpic(box.db, "shop", { cart }, { status: "complete", endedAt: Date.now(), ...doubts });
  await using view = await open(box);
  const { page } = view;

  await shows(page, "complete, needs a look");
  expect(await page.getByRole("region", { name: "Needs a look" }).locator("li").allTextContents()).toEqual([
    "Unmet requirement: Refunds work.",
    "cart is not covered: no test of the check sees cart.css.",
    "The check is flaky.",
    "The planner assumed: Prices are in euros.",
  ]);

  recordEpic(box.db, "next", {}, { status: "planning" });
  await shows(page.getByRole("status"), "Epic next in project has started.");
  updateEpic(box.db, "next", { status: "failed", endedAt: Date.now(), reason: "the check is red" });
  logEntryIn(box, "next", "not ok 1 - adds");
  await shows(page.getByRole("status"), "has failed.");
  expect(await page.locator("h1").textContent()).toBe("Epic shop");

  await page.getByRole("status").getByRole("link").click();
  await page.getByRole("link", { name: "Epic log" }).click();
  await shows(page, "not ok 1 - adds");

  view.dashboard.child.kill("SIGSTOP");
  await shows(page, /^Stale$/);
  view.dashboard.child.kill("SIGCONT");
  await shows(page, /^Live$/);
});

test("the list of all epics marks each kind of doubt about a complete one", async () => {
  await using box = await createRecords();
  const seen = { state: "landed", landedAs: "1".repeat(40), checked: true, covered: true };
  const cases = {
    sound: [{ a: seen, b: { state: "skipped" }, c: { ...seen, covered: null } }],
    unmet: [{ a: seen }, { unmet: ["Refunds work."] }],
    uncovered: [{ a: { ...seen, covered: false } }],
    unchecked: [{ a: { ...seen, checked: false } }],
    dropped: [{ a: seen }, { recipe: { ...RECIPE, dropped: ["`npm run lint` was left out."] } }],
  };
  for (const [id, [tasks, columns]] of Object.entries(cases))
    recordEpic(box.db, id, tasks, { status: "complete", endedAt: Date.now(), ...columns });
  await using view = await open(box);

  await view.page.getByRole("link", { name: "All epics" }).click();
  const rows = view.page.locator(".found li");
  await rows.nth(4).waitFor();
  expect(await rows.filter({ hasNotText: "needs a look" }).locator("b").allTextContents()).toEqual(["Epic sound"]);
});

function logEntryIn(box, epic, text, { file = "epic", times = 1 } = {}) {
  const folder = join(box.state, "logs", epic);
  mkdirSync(folder, { recursive: true });
  const lines = Array.from({ length: times }, (_, n) => ({
    type: "hekate",
    kind: "note",
    at: "",
    text: `${text} ${n}`,
  }));
  appendFileSync(join(folder, `${file}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

test("every epic can be found, those that need the user first, and others' failures do not crowd one out", async () => {
  await using box = await createRecords();
  const failed = { state: "failed", reason: "no disk until 2030-01-01 00:00:00 UTC" };
  recordEpic(
    box.db,
    "waits",
    { a: failed, b: failed, c: { state: "asking", reason: "asks: Which?" } },
    { createdAt: 0 },
  );
  for (let n = 1; n <= 14; n++) {
    const columns = { title: n < 3 ? "Créer la корзина" : `Old ${n}`, repo: `/repo-${n}`, tidy: true };
    const attempts = [{ provider: "glm", startedAt: 1, endedAt: 2, usd: n }];
    recordEpic(box.db, `epic-${n}`, { a: { attempts } }, { ...columns, status: "complete", createdAt: n, endedAt: n });
  }
  recordEpic(box.db, "other", { a: failed, b: failed }, { status: "failed", createdAt: 99, endedAt: Date.now() });
  await using view = await open(box, { timezoneId: "Asia/Tokyo" });
  const { page } = view;

  await shows(page, "1 other epic needs you");
  expect(await page.locator(".alert p").allTextContents()).toEqual([
    "a, b failed: no disk until Jan 1, 2030, 09:00",
    "c asks: Which?",
  ]);
  expect(await page.locator("option").allTextContents()).toContain("Old 14 · repo-14 · complete");

  await page.getByRole("link", { name: "All epics" }).click();
  const rows = page.locator(".found li");
  await rows.nth(15).waitFor();
  expect((await rows.locator("b").allTextContents()).slice(0, 3)).toEqual(["Epic other", "Epic waits", "Old 14"]);
  await page.getByRole("searchbox").fill("creer КОРЗИНА");
  await rows.nth(2).waitFor({ state: "detached" });
  expect(await rows.allTextContents()).toEqual([
    expect.stringMatching(/\$2\.00\/repo-2/),
    expect.stringContaining("/repo-1"),
  ]);
  await rows.getByRole("link").last().click();
  await shows(page, "Its repository, /repo-1, is gone");
});

test("a search tells long titles apart, and neither it nor a growing log takes the reader's place", async () => {
  await using box = await createRecords();
  recordLargeEpic(box.db, "big", 400);
  const title = `${"Translate the page of the office in ".repeat(3)}İstanbul`;
  updateTask(box.db, "big.t7", { title });
  logEntryIn(box, "big", "early", { file: "task-t7", times: 2100 });
  await using view = await open(box);
  const { page } = view;
  const found = page.locator(".found b");

  await button(page, "1 earlier").click();
  await shows(page, "Failover t30:");
  await node(page, "Do t0, landed").focus();
  expect((await node(page, "Do t0, landed").boundingBox()).y).toBeGreaterThanOrEqual(48);
  for (const typed of ["istanbul", "big.t7"]) {
    await page.getByRole("searchbox").fill(typed);
    expect(await found.textContent()).toBe(title);
  }
  await found.click();
  const panel = page.getByRole("tabpanel");
  await shows(panel, "early 2099");
  await page.getByRole("searchbox").press("Escape");

  await panel.evaluate((pane) => pane.scrollTo(0, 500));
  const top = () => panel.getByText("early 120", { exact: true }).boundingBox();
  const before = await top();
  logEntryIn(box, "big", "late", { file: "task-t7", times: 50 });
  await page.waitForResponse((response) => response.url().includes("/api/log") && response.status() === 200);
  await page.waitForResponse(/api\/log/);
  expect(await top()).toEqual(before);
  await panel.evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await shows(panel, "late 49");
});
