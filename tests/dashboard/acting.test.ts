// Each action, from the page, on epics that really run.

import { expect } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bash, handIn, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createReviewedWorld, eventsOf, isUnsure } from "../support/reviewers.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, perPrompt, put, writes } from "../support/world.ts";
import { button, node, overflow, PHONE, sharedBrowser, shows } from "./browser.ts";

const test = testWith("chromium");
const open = sharedBrowser();

const asks = (question) => inTurn(handIn(question, { status: "question" }));
const stateIs = (page, word) => page.locator(".summary .pill", { hasText: new RegExp(`^${word}`) }).waitFor();
async function confirm(page, name) {
  await button(page, name).dblclick();
  await button(page.getByRole("dialog"), name).click();
}

test("on a phone, by keyboard: a plan is approved, a question answered and the epic merged", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  const tasks = { pay: { does: perPrompt(asks("Cards or cash?"), writes("pay.txt")) } };
  await world.hekate("run", "--plan", world.planFile(tasks));
  await using view = await open(world, { acting: true, ...PHONE });
  const { page } = view;

  await button(page, "Approve").press("Enter");
  const answer = page.locator(".alert", { hasText: "Cards or cash?" }).getByLabel("Answer");
  await answer.fill("…");
  await answer.press("Control+Enter");
  await shows(page.getByRole("alert"), "the message is empty");
  await shows(page.getByRole("alert"), "Next: as in hekate tell");
  await answer.fill("Cards.");
  await page.reload();
  expect(await answer.inputValue()).toBe("Cards.");
  expect(await overflow(page)).toBeLessThanOrEqual(0);
  const sizes = await page.locator("button:visible").evaluateAll((all) => all.map((one) => one.offsetHeight));
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(44);
  await button(page, "Send").evaluate((send) => [send.click(), send.click()]);
  await stateIs(page, "complete");
  expect(eventsOf(world, "task_told")).toMatchObject([{ text: "Cards." }]);

  const before = await world.git("rev-parse", "HEAD");
  await button(page, "Merge").press("Enter");
  await shows(page.getByRole("dialog"), "into main");
  await page.keyboard.press("Escape");
  writeFiles(world.repo, { "pay.txt": "mine" });
  await confirm(page, "Merge");
  await shows(page.getByRole("alert"), "pay.txt would be overwritten");
  await shows(page.getByRole("alert"), "move that out of the way first");
  expect(await world.git("rev-parse", "HEAD")).toBe(before);

  rmSync(join(world.repo, "pay.txt"));
  await confirm(page, "Merge");
  await shows(page, "is merged into main");
  await button(page, "Merge").waitFor({ state: "detached" });
  expect(await world.git("show", "HEAD:pay.txt")).toBe("pay.txt");

  await world.hekate("clean");
  await world.git("gc", "--prune=now");
  await page.reload();
  await shows(page, "Cleaned: its branch is no longer in");
  await page.getByRole("link", { name: "Changes" }).click();
  await shows(page, "The epic has been cleaned.");
  expect(view.requests.filter((address) => !address.startsWith(`${view.dashboard.url.origin}/`))).toEqual([]);
});

test("each failed attempt keeps its own diff and failing test, through a retry; then it is skipped", async () => {
  const check = `test ! -e bad.txt || { seq 2000; echo "not ok 1 - refuses $(cat bad.txt)"; seq 2000; exit 1; }`;
  await using world = await createWorld({ check, config: { agents: { attempts: 2 } } });
  const tries = ["one", "two", "three", "four"].map((word) => inTurn(put("bad.txt", `${word}\n`), handIn()));
  await world.run({ a: { does: perPrompt(...tries) }, b: {} });
  await using view = await open(world, { acting: true });
  const { page } = view;
  await shows(page, "a failed");
  expect(await page.locator(".alert").count()).toBe(1);

  await button(page, "Retry").dblclick();
  await node(page, "Do a, failed").click();
  await page.getByRole("tab", { name: "Verdicts" }).click();
  const attempts = page.locator(".verdicts > li");
  await shows(attempts.nth(3), "refuses four");
  await stateIs(page, "failed");
  expect(eventsOf(world, "task_retried")).toHaveLength(1);
  for (const [n, word] of ["one", "two", "three"].entries())
    expect(await attempts.nth(n).locator("pre").textContent()).toContain(`not ok 1 - refuses ${word}`);
  const whole = await attempts.first().getByRole("link", { name: "The whole output" }).getAttribute("href");
  expect(await (await fetch(new URL(whole, view.dashboard.url))).text()).toContain(
    "2000\nnot ok 1 - refuses one\n1\n2\n",
  );
  await attempts.nth(1).getByRole("link", { name: "Its diff" }).click();
  expect(await page.locator(".added").textContent()).toBe("two");

  await confirm(page, "Skip");
  await stateIs(page, "complete");
  await shows(page.getByRole("region", { name: "Needs a look" }), "was skipped");
});

test("an epic is paused, resumed and cancelled, and then waits for nobody", async () => {
  await using world = await createWorld();
  await world.run({ a: { does: asks("Which?") } });
  await using view = await open(world, { acting: true });
  const { page } = view;
  await shows(page, "1 waiting for you");

  await button(page, "Pause").dblclick({ delay: 300 });
  await stateIs(page, "paused");
  await button(page, "Resume").click();
  await stateIs(page, "needs you");
  await confirm(page, "Cancel epic");
  await node(page, "Do a, cancelled").waitFor();
  expect(await page.locator("main").textContent()).not.toContain("waiting for you");

  await page.goto(String(view.dashboard.url));
  await stateIs(page, "cancelled");
  expect(await page.locator(".controls button, textarea").count()).toBe(0);
});

test("a budget is raised, and held work is sent back and then approved", async () => {
  await using world = await createReviewedWorld();
  world.reviewers = { deepseek: isUnsure("Why?"), glm: isUnsure("Why?"), claude: isUnsure("Why?") };
  const does = perPrompt(writes("a.txt"), writes("b.txt"));
  await world.hekate("run", "--budget", "0.000001", "--plan", world.planFile({ a: { does } }));
  await using view = await open(world, { acting: true });
  const { page } = view;

  await page.getByLabel("New budget in dollars").fill("5");
  await button(page, "Raise the budget").click();
  await page.getByLabel("What to change").fill("Say why.");
  await button(page, "Send back").click();
  await until(() => world.requests("a").some(({ prompts }) => prompts.at(-1).includes("Say why.")));
  await until(async () => (await world.status()).epics[0].tasks[0].stage === "held");
  await button(page, "Approve").click();
  await stateIs(page, "complete");
  expect((await world.status()).epics[0].budget_usd).toBe(5);
});

test("comments on lines go to the agents that wrote them, and a task is reverted", async () => {
  const token = `ghp_${"a".repeat(36)}`;
  await using world = await createWorld({ files: { "shop.js": `// ${token}\nconst old = 0;\n` } });
  const edits = (command, later) => perPrompt(inTurn(bash(command), handIn()), writes(later));
  const epic = await world.run({
    cart: { does: edits("echo 'const cart = 1;' >> shop.js", "cart.txt") },
    pay: {
      does: edits("grep -v old shop.js > new; echo 'const pay = 2;' >> new; mv new shop.js", "pay.txt"),
      depends_on: ["cart"],
    },
    extra: {},
  });
  await using view = await open(world, { acting: true, hash: "#view=changes", ...PHONE });
  const { page } = view;
  const file = page.locator(".diff details", { hasText: "shop.js" });
  await shows(file, "from pay, cart");
  await file.scrollIntoViewIfNeeded();
  await shows(file.locator(".code-keyword"), "const");
  expect(await file.textContent()).toContain("// [redacted]");

  await file.locator("summary").focus();
  const comment = async (keys, text) => {
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    await until(() => page.evaluate(() => document.activeElement.value === ""));
    await page.keyboard.type(text);
    await page.keyboard.press("Escape");
  };
  await comment(["Tab", "ArrowDown"], "Keep this.");
  await comment(["ArrowDown"], "Start empty.");
  await page.reload();
  await shows(page, "2 comments for pay, cart");
  expect(await overflow(page)).toBeLessThanOrEqual(0);
  await button(page, "Send comments").dblclick();
  await shows(page, "pay.txt");
  await shows(page, "cart.txt");
  expect(eventsOf(world, "task_told")).toMatchObject([
    { task: "pay", text: expect.stringContaining("shop.js:2, a line that was removed\n> const old = 0;\nKeep this.") },
    { task: "cart", text: expect.stringContaining("shop.js:2\n> const cart = 1;\nStart empty.") },
  ]);
  expect(await button(page, "Send comments").count()).toBe(0);

  await page.getByRole("link", { name: "Tasks" }).click();
  await node(page, "Do extra, landed").click();
  await confirm(page, "Revert");
  await until(async () => !(await world.git("ls-tree", "--name-only", epic.branch)).includes("extra"));
});

test("on a phone, by keyboard: the planner is answered, its plan sent back, and a cancelled epic retried", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  world.planner = (request) => {
    const prompt = request.prompts.join();
    if (!prompt.includes("In euros.")) return answers({ question: "Which currency?" })(request);
    return answers(world.plan(prompt.includes("Add refunds.") ? { pay: {}, refund: {} } : { pay: {} }))(request);
  };
  await world.hekate("run", "take payments");
  await using view = await open(world, { acting: true, ...PHONE });
  const { page } = view;
  const say = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Control+Enter");
  };

  await say("Answer", "In euros.");
  await say("What to change in the plan", "Add refunds.");
  await node(page, "Do refund, waiting").waitFor();
  await button(page, "Cancel epic").press("Enter");
  await button(page.getByRole("dialog"), "Cancel epic").press("Enter");
  await stateIs(page, "cancelled");
  await button(page, "Retry epic").press("Enter");
  await until(async () => (await world.status()).epics[0].status !== "cancelled");
});
