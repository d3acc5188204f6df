// `hekate dashboard` in a sandbox, and a real browser to look at it with.
import { chromium } from "playwright-core";
import { binary } from "../../scripts/compile.ts";

/** Without these, Chromium calls home as it starts. */
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

export function launchBrowser() {
  const executablePath = Bun.which("chromium");
  if (!executablePath) throw new Error("this needs chromium on PATH");
  return chromium.launch({ executablePath, args: OFFLINE, env: { PATH: "/usr/bin:/bin" }, timeout: 120_000 });
}

/** Starts the binary's dashboard, which ends with the sandbox at the latest. */
export async function startDashboard(box, ...args) {
  const child = Bun.spawn([binary, "dashboard", ...args], { cwd: box.repo, env: box.env, stderr: "pipe" });
  const { value } = await child.stdout.getReader().read();
  if (!value) throw new Error(`hekate dashboard ended: ${await child.stderr.text()}`);
  const printed = Buffer.from(value).toString();
  const url = new URL(/http:[^\s"]+/.exec(printed)[0]);
  return {
    child,
    printed,
    url,
    /** The address that may act. It is known only with `--json`. */
    control: args.includes("--json") && URL.parse(JSON.parse(printed).control_url),
    /** A route's answer, asked for with the token. */
    get: (route, query = {}, init = {}) =>
      fetch(`${url.origin}${route}${url.search}&${new URLSearchParams(query)}`, init),
  };
}

/** Opens the page. `requests` lists every address that it asks for, and `complaints` its errors. */
export async function visit(browser, { url }, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(`${url}${hash}`);
  await page.locator("h1").waitFor({ state: "attached" });
  return { page, requests, complaints, [Symbol.asyncDispose]: () => context.close() };
}
