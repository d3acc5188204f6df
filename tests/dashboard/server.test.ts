import { expect, test } from "bun:test";
import { insert } from "../../src/store/rows.ts";
import { HOUR } from "../../src/system/clock.ts";
import { getEpic } from "../../src/tasks/epics.ts";
import { updateTask } from "../../src/tasks/tasks.ts";
import { startDashboard } from "../support/dashboard.ts";
import { testWith } from "../support/programs.ts";
import { createRecords, recordEpic } from "./records.ts";

const GUARDED = ["/", "/api/overview", "/api/task", "/api/log", "/api/diff", "/api/epics", "/api/output"];

test("only the metrics are served without the token, and nothing under another name or to another method", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "shop", { cart: {} });
  const { url, get } = await startDashboard(box);
  const token = url.searchParams.get("token");
  const statusOf = async (response) => (await response).status;

  expect(url.hostname).toBe("127.0.0.1");
  expect(token).toMatch(/^[0-9a-f]{32}$/);
  for (const route of GUARDED) {
    for (const wrong of ["", token.slice(1), "0".repeat(32), "é".repeat(32)]) {
      expect(await statusOf(fetch(`${url.origin}${route}?id=shop.cart&token=${wrong}`))).toBe(403);
    }
    expect(await statusOf(get(route, { id: "shop.cart" }))).toBe(200);
  }
  expect(await statusOf(fetch(`${url.origin}/metrics`))).toBe(200);

  for (const route of ["/", "/metrics"]) {
    const as = (host) => statusOf(get(route, {}, { headers: { host } }));
    const foreign = [`example.com:${url.port}`, "localhost.example.com", "127.0.0.1.example.com", "notlocalhost"];
    expect(await Promise.all(foreign.map(as))).toEqual([403, 403, 403, 403]);
    expect(await Promise.all([`localhost:${url.port}`, "localhost:8000"].map(as))).toEqual([200, 200]);
    expect(await statusOf(get(route, {}, { method: "POST" }))).toBe(405);
  }
  expect(await statusOf(get("/api/log", { id: "shop.../../config" }))).toBe(404);
  expect(await statusOf(get("/elsewhere"))).toBe(404);
});

test("only a POST from the page's origin, with the control token in its header, changes anything", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "shop", { cart: { state: "asking" } }, { repo: box.repo, gitDir: `${box.repo}/.git` });
  const { url, control, get } = await startDashboard(box, "--json");
  const [reading, token] = ["token", "control"].map((name) => control.searchParams.get(name));
  const allowed = { origin: url.origin, "x-hekate-control": token };
  const ask = (headers, { method = "POST", name = "pause", origin = url.origin, input = { epic: "shop" } } = {}) =>
    fetch(`${origin}/api/actions/${name}${control.search}&epic=shop`, {
      method,
      headers,
      body: method === "POST" ? JSON.stringify(input) : undefined,
    });
  const readOnly = await startDashboard(box, "--json", "--read-only");
  const elsewhere = readOnly.url.origin;

  const refused = await Promise.all([
    ask({ origin: url.origin }),
    ask({ ...allowed, "x-hekate-control": reading }),
    ask({ "x-hekate-control": token }),
    ask({ ...allowed, origin: "null" }),
    ask({ ...allowed, origin: elsewhere }),
    ask({ ...allowed, origin: "http://example.com", host: "example.com" }),
    ask(allowed, { method: "GET" }),
    ask(allowed, { method: "OPTIONS" }),
    ask({ ...allowed, origin: elsewhere }, { origin: elsewhere }),
    ask(allowed, { name: "constructor" }),
    ask(allowed, { input: { epic: 7 } }),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403, 403, 405, 405, 405, 404, 409]);
  expect(getEpic(box.db, "shop").status).toBe("active");
  expect(JSON.parse(readOnly.printed)).not.toHaveProperty("control_url");
  expect(await (await get("/")).text()).not.toContain(token);

  expect(await (await ask(allowed)).json()).toMatchObject({ done: true });
  expect(getEpic(box.db, "shop").status).toBe("paused");
});

test("it starts and changes nothing, and says when work has been abandoned", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "shop", { cart: { state: "working" }, pay: {} });
  const dead = { id: "w", role: "runner", seat: "shop.cart", epicId: "shop", taskId: "shop.cart", process: "1/0/gone" };
  insert(box.db, "workers", { ...dead, claimedAt: Date.now() - HOUR });
  const version = () => box.db.query("PRAGMA data_version").values();
  const before = version();

  const { get } = await startDashboard(box);
  for (const route of [...GUARDED, "/metrics"]) expect((await get(route, { id: "shop.cart" })).ok).toBeTrue();

  expect((await (await get("/api/overview")).json()).alerts).toMatchObject([{ command: "hekate reap" }]);
  expect(version()).toEqual(before);
});

test("an answer is sent again only when it has changed, and a slip in the config does not stop it", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "shop", { cart: {} });
  const { get } = await startDashboard(box);
  const headers = { "if-none-match": (await get("/api/overview")).headers.get("etag") };
  const providers = async () => (await (await get("/api/overview")).json()).providers.map(({ name }) => name);

  expect((await get("/api/overview", {}, { headers })).status).toBe(304);
  updateTask(box.db, "shop.cart", { state: "working" });
  expect((await get("/api/overview", {}, { headers })).status).toBe(200);

  box.configure({ providers: { glm: {} } });
  expect(await providers()).toEqual(["glm"]);
  box.configure("[providers");
  expect(await providers()).toEqual(["glm"]);
});

test("a diff that git cannot make is an error with its cause, and the server goes on", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "shop", { cart: { state: "landed", landedAs: "1".repeat(40) } }, { repo: `${box.dir}/moved` });
  const { get } = await startDashboard(box);
  const response = await get("/api/diff", { id: "shop.cart" });

  expect([response.status, await response.text()]).toEqual([500, `the folder ${box.dir}/moved is gone\n`]);
  expect((await get("/api/overview")).ok).toBeTrue();
});

test("a bad or busy port is refused with the remedy, and Ctrl-C frees the port", async () => {
  await using box = await createRecords();
  const first = await startDashboard(box, "--json");
  const { port, origin, href } = first.url;
  expect(JSON.parse(first.printed)).toEqual({
    url: href,
    control_url: first.control.href,
    metrics_url: `${origin}/metrics`,
  });

  const busy = await box.hekate("dashboard", "--port", port);
  expect(busy).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(`port ${port} is in use`) });
  for (const bad of ["http", "65536", "80.5", ""]) {
    expect(await box.hekate("dashboard", `--port=${bad}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("is no port"),
    });
  }

  first.child.kill("SIGINT");
  expect(await first.child.exited).toBe(0);
  const second = await startDashboard(box, "--port", port);
  expect(second.url.origin).toBe(origin);
  expect((await first.get("/")).status).toBe(403);
});

testWith("promtool")("/metrics is what hekate metrics prints, and promtool accepts it", async () => {
  await using box = await createRecords();
  recordEpic(box.db, "shop", { cart: { attempts: [{ provider: "glm", startedAt: 1, endedAt: 2 }] } });
  const response = await fetch(`${(await startDashboard(box)).url.origin}/metrics`);
  const text = await response.text();

  expect(response.headers.get("content-type")).toStartWith("text/plain; version=0.0.4");
  expect(text).toContain('hekate_provider_quota_remaining{provider="glm"');
  expect(text.trim()).toBe((await box.hekate("metrics")).stdout.trim());
  const checked = await box.exec([Bun.which("promtool"), "check", "metrics"], { stdin: text });
  expect(checked).toMatchObject({ code: 0, stderr: "" });
});
