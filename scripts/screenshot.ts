// Retakes docs/dashboard.png: runs an epic on the scripted model, and photographs its dashboard part of the way through.
//
//   bun scripts/screenshot.ts [FOLDER]      With a folder, it puts light, dark and narrow views there instead.
import { join } from "node:path";
import { compileIfStale } from "../tests/support/binaries.ts";
import { launchBrowser, startDashboard, visit } from "../tests/support/dashboard.ts";
import { bash, handIn, inTurn } from "../tests/support/model.ts";
import { until } from "../tests/support/sandbox.ts";
import { createWorld, gate, perPrompt, put } from "../tests/support/world.ts";
import { root } from "./compile.ts";

/** A reply that takes a moment and some tokens, as a model's does. */
const after = (seconds: number, reply: object) => async () => {
  await Bun.sleep(seconds * 1000);
  return { ...reply, usage: { input_tokens: seconds * 14_000, output_tokens: seconds * 1800 } };
};
const builds = (path: string, seconds: number) =>
  inTurn(after(seconds, put(path, "export {};\n")), after(1, handIn(`It is in ${path}.`)));

const ROUTES = `import { startLogin, finishLogin } from "./pkce.js";

export const routes = {
  "GET /login": startLogin,
  "GET /callback": finishLogin,
};
`;
const CHECK = `#!/bin/sh
if grep -rqs TODO src; then echo "not ok: sessions never expire"; exit 1; fi
echo "ok: $(ls src | wc -l) modules"
`;

compileIfStale();
await using world = await createWorld({
  repoName: "storefront",
  check: "./check.sh",
  files: { "src/app.js": "export const routes = {};\n", "check.sh": CHECK },
  providers: {
    deepseek: { quota: { limit: 0.5, unit: "usd", window: "5h" } },
    glm: { quota: { limit: 5, unit: "requests", window: "5h" } },
    claude: { quota: { limit: 2, unit: "usd", window: "5h" } },
  },
});

const dashboard = await startDashboard(world, "--json");
await using browser = await launchBrowser();

const unfinished = gate();
// With these, glm reaches its cap of five requests.
const routesOnGlm = inTurn(
  after(2, bash("cat src/app.js")),
  after(2, put("src/routes.js", ROUTES)),
  after(1, bash("./check.sh")),
  after(1, bash("ls src")),
);
const routesElsewhere = inTurn(
  after(2, bash("git status --short")),
  after(2, bash("echo 'export { routes } from \"./routes.js\";' > src/app.js")),
  after(1, handIn("The routes are in src/routes.js, and the app serves them.")),
);

const tasks = {
  tokens: { title: "Token store", complexity: 9, does: builds("src/tokens.js", 4) },
  pkce: { title: "PKCE helpers", complexity: 6, does: builds("src/pkce.js", 2) },
  settings: { title: "Provider settings", complexity: 2, does: builds("src/settings.js", 1) },
  sessions: {
    title: "Session cookies",
    complexity: 4,
    depends_on: ["tokens"],
    does: perPrompt(inTurn(after(6, put("src/sessions.js", "// TODO\n"))), builds("src/sessions.js", 2)),
  },
  routes: {
    title: "Login routes",
    complexity: 6,
    depends_on: ["pkce", "settings"],
    does: (request: { provider: string }) => (request.provider === "glm" ? routesOnGlm : routesElsewhere)(request),
  },
  button: {
    title: "Sign-in button",
    complexity: 2,
    depends_on: ["settings"],
    does: builds("src/button.js", 5),
  },
  logout: {
    title: "Log out",
    complexity: 3,
    depends_on: ["sessions"],
    does: inTurn(after(4, handIn("Should logging out also revoke the refresh token?", { status: "question" }))),
  },
  tests: {
    title: "End-to-end tests",
    complexity: 4,
    depends_on: ["sessions", "routes", "button"],
    does: inTurn(after(4, put("src/login.test.js")), unfinished.before(handIn())),
  },
  guide: { title: "Set-up guide", complexity: 1, depends_on: ["logout", "tests"] },
};
const { json: epic } = await world.hekate("run", "--json", "--detach", "--plan", world.planFile(tasks, "OAuth login"));
await unfinished.reached;
await until(async () => (await world.epic(epic)).task("logout").stage === "asking");

async function photograph(path: string, options: object, fullPage = true): Promise<void> {
  await using view = await visit(browser, { url: dashboard.control }, { reducedMotion: "reduce", ...options });
  await view.page
    .locator(".attempt, .added")
    .first()
    .waitFor({ state: fullPage ? "visible" : "attached" });
  await view.page.getByText("Loading…").waitFor({ state: "detached" });
  await view.page.screenshot({ path, fullPage });
  console.log(path, ...view.complaints);
}

const [folder] = process.argv.slice(2);
if (!folder) {
  await photograph(join(root, "docs", "dashboard.png"), {
    colorScheme: "dark",
    viewport: { width: 1280, height: 800 },
  });
} else {
  for (const colorScheme of ["light", "dark"]) {
    for (const width of [1440, 390]) {
      const viewport = { width, height: 900 };
      await photograph(join(folder, `${colorScheme}-${width}-changes.png`), {
        colorScheme,
        hash: "#view=changes",
        viewport,
      });
      for (const tab of ["", "log", "diff", "verdicts", "brief"]) {
        const hash = tab && `#task=${tab === "verdicts" ? "sessions" : "routes"}&tab=${tab}`;
        const path = join(folder, `${colorScheme}-${width}-${tab || "epic"}.png`);
        await photograph(path, { colorScheme, hash, viewport }, !tab);
      }
    }
  }
}
