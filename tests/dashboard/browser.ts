import { afterAll } from "bun:test";
import { launchBrowser, startDashboard, visit } from "../support/dashboard.ts";

/** For one test file. `open` gives the page on the address that reads, or with `acting` on the one that may act. */
export function sharedBrowser() {
  let launched = null;
  afterAll(async () => (await launched)?.close());
  return async function open(box, { acting = false, ...options } = {}) {
    launched ??= launchBrowser();
    const dashboard = await startDashboard(box, "--json");
    const url = acting ? dashboard.control : dashboard.url;
    return Object.assign(await visit(await launched, { url }, { reducedMotion: "reduce", ...options }), { dashboard });
  };
}

export const node = (page, label) => page.locator(`.node[aria-label$="${label}"]`);
export const shows = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
export const PHONE = { viewport: { width: 360, height: 740 } };
