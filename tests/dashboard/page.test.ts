import { expect } from "bun:test";
import { recordEvent } from "../../src/store/events.ts";
import { updateTask } from "../../src/tasks/tasks.ts";
import { startDashboard } from "../support/dashboard.ts";
import { handIn, inTurn, refuse, use } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { until } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";
import { node, overflow, sharedBrowser, shows } from "./browser.ts";
import { createRecords, recordEpic, recordLargeEpic } from "./records.ts";

const test = testWith("chromium");

const open = sharedBrowser();
const focused = (page) => page.evaluate(() => document.activeElement.id);

test("an epic is followed live, through a failover and a question, to the command that merges it", async () => {
  await using world = await createWorld({ check: "echo all is well" });
  await using view = await open(world, { permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = view;
  await shows(page, "No epic yet");

  const working = gate();
  const runsOut = refuse(429, "Usage limit reached");
  world.intercepts.deepseek = ({ step }) => (step > 0 ? runsOut : undefined);
  const epic = await world.begin({
    cart: { does: inTurn(put("cart.txt", "apples\n"), working.before(handIn("The cart is done."))) },
    pay: {
      does: perPrompt(inTurn(handIn("Cards or cash?", { status: "question" })), writes("pay.txt")),
      depends_on: ["cart"],
    },
  });
  await working.reached;
  await node(page, "Do cart, working").click();
  await shows(page, "Failover cart: deepseek (out of quota) → glm");
  expect(await page.locator(".move.failover").count()).toBe(1);

  const panel = page.getByRole("tabpanel");
  await shows(panel, "Usage limit reached");
  await page.getByRole("tab", { name: "Diff" }).click();
  expect(await panel.locator(".added").textContent()).toBe("apples");

  await page.getByRole("tab", { name: "Log" }).click();
  working.open();
  await shows(panel, "The cart is done.");
  await shows(panel, "all is well");
  await page.getByRole("tab", { name: "Verdicts" }).click();
  await shows(panel, "The epic's tip passed the check with it.");
  await shows(panel, "Check passed");

  const alerts = page.getByRole("region", { name: "Alerts" });
  await shows(alerts, "Cards or cash?");
  await alerts.getByRole("button", { name: "Copy hekate tell" }).click();
  await shows(alerts, "Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`hekate tell ${epic.id}.pay "…"`);

  await world.hekate("tell", "pay", "Cards.");
  await shows(alerts, `hekate merge ${epic.id}`);
  await node(page, "Do pay, landed").waitFor();
  expect(await alerts.textContent()).not.toContain("Cards or cash?");
  expect(await page.getByRole("region", { name: "Cost" }).locator("li").allTextContents()).toEqual([
    expect.stringMatching(/^deepseek \$0\.0/),
    expect.stringMatching(/^glm \$0\.0/),
  ]);
  expect(view.requests.filter((address) => !address.startsWith(`${view.dashboard.url.origin}/`))).toEqual([]);
  expect(view.complaints).toEqual([]);

  view.dashboard.child.kill();
  await shows(page.getByRole("alert"), "hekate dashboard has stopped");
  expect(await page.locator(".node").count()).toBe(2);
});

test("markup from a plan, a model, a check or a file is shown as text", async () => {
  const markup = `</script></pre><blink id="made">&amp;`;
  const path = `<blink id=made>.txt`;
  await using world = await createWorld({ check: `echo '${markup}'` });
  const does = inTurn(use("Write", { file_path: path, content: markup }), handIn(markup));
  const tasks = { odd: { title: markup, description: markup, acceptance: [markup], does } };
  await world.hekate("run", "--plan", world.planFile(tasks, markup));

  await using view = await open(world, { hash: "#task=odd" });
  const { page } = view;
  expect(await page.locator("h1").textContent()).toBe(markup);
  await page.getByRole("link", { name: "Changes" }).click();
  await shows(page.getByRole("region", { name: "Changes" }), markup);
  expect(await page.locator("blink").count()).toBe(0);
  await page.goBack();
  for (const name of ["Log", "Diff", "Verdicts", "Brief"]) {
    await page.getByRole("tab", { name }).click();
    await shows(page.getByRole("tabpanel", { name }), markup);
    expect(await page.locator("blink").count()).toBe(0);
  }
  expect(view.complaints).toEqual([]);

  // Were markup ever to get in, the page's policy would not let it run.
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return "ran" in window;
  });
  expect(ran).toBeFalse();
});

for (const width of [1440, 360]) {
  test(`the keyboard alone opens a task, reads its verdicts and comes back, at ${width} pixels`, async () => {
    await using box = await createRecords();
    const attempts = [{ provider: "glm", startedAt: 1, endedAt: 2, outcome: "review_failed" }];
    const long = { title: "W".repeat(120), reason: "x".repeat(300), state: "failed" };
    recordEpic(box.db, "shop", { cart: {}, pay: { after: ["cart"], attempts, ...long } }, { createdAt: 0 });
    const review = { provider: "claude", verdict: "fail", confidence: 0.9, findings: ["Nothing is refunded."] };
    recordEvent(box.db, "review_done", { epic: "shop", task: "shop.pay", ...review });
    await using view = await open(box, { viewport: { width, height: 740 } });
    const { page } = view;
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    await node(page, "failed").waitFor();
    expect(await overflow(page)).toBeLessThanOrEqual(0);
    await page.getByRole("searchbox").focus();
    await press("Tab", width > 600 ? "ArrowRight" : "ArrowDown", "Enter");
    await shows(page.getByRole("complementary"), "hekate retry shop.pay");
    await press("Tab", "Tab", "Tab", "ArrowRight", "ArrowRight");
    await shows(page, "Review by claude failed, 90% confident");
    await shows(page, "Nothing is refunded.");
    expect(await overflow(page)).toBeLessThanOrEqual(0);

    await press("Escape");
    await until(async () => (await focused(page)) === "task-shop.pay");
    expect(await page.getByRole("complementary").count()).toBe(0);
  });
}

test("it is light or dark as the system is, until the user chooses; and epics are chosen by address", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "open", {}, { status: "planning", createdAt: 1 });
  recordEpic(box.db, "past", { cart: { state: "landed" } }, { status: "complete", createdAt: 2, endedAt: 3 });
  await using view = await open(box, { colorScheme: "dark" });
  const { page } = view;
  const isDark = () =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor.match(/\d+/) < 99);

  expect(await isDark()).toBeTrue();
  await shows(page, "There is no plan yet.");
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.getByRole("combobox").selectOption("past");
  await page.reload();
  await shows(page, "Epic past");
  expect(await isDark()).toBeFalse();

  await page.goto(String((await startDashboard(box)).url));
  await shows(page, "There is no plan yet.");
  expect(await isDark()).toBeFalse();

  await page.evaluate(() => location.assign("#epic=gone"));
  await shows(page.getByRole("alert"), "There is no epic gone.");
});

test("500 tasks are all shown and can be searched, and a change moves none of them", async () => {
  await using box = await createRecords();
  recordLargeEpic(box.db, "big", 500);
  await using view = await open(box);
  const { page } = view;
  const places = () => page.locator(".node").evaluateAll((nodes) => nodes.map(({ style }) => style.cssText));

  await node(page, "Do t499, waiting").waitFor();
  const before = await places();
  expect(new Set(before).size).toBe(500);
  updateTask(box.db, "big.t400", { state: "failed" });
  await node(page, "Do t400, failed").waitFor();
  expect(await places()).toEqual(before);

  await page.getByRole("searchbox").fill("failed");
  await until(async () => (await page.locator(".found li").count()) === 1);
  expect(view.complaints).toEqual([]);
});
