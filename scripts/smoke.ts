// One tiny real epic on each provider whose key is set. It spends money, so it is never part of CI.
// Only the keys are taken from the environment: HOME, the config and the repository are scratch ones.
import { listPriceOf } from "../src/config/presets.ts";
import "./preload.ts";
import { join } from "node:path";
import { CLAUDE_PRICE, PRESETS } from "../src/config/presets.ts";
import { dollars } from "../src/system/text.ts";
import { createSandbox, writeFiles } from "../tests/support/sandbox.ts";
import { compile } from "./compile.ts";

/** Claude Code's own prompt is most of each request, and such a task takes about four. Nothing is taken as cached. */
const EXPECTED_TOKENS = { input: 80_000, output: 1000 };

const PLAN = { tasks: [{ id: "hello", complexity: 1, description: "Create hello.txt, holding the one word hello." }] };
const CHECK = "test ! -f hello.txt || grep -qi hello hello.txt";

type Trial = { name: string; key: string; usd: number; budget: number };

/** One for each preset whose key is in the environment. */
export function trialsFor(env: Record<string, string | undefined>): Trial[] {
  return Object.entries(PRESETS).flatMap(([name, { keyEnv, model }]) => {
    const price = listPriceOf(model) ?? CLAUDE_PRICE;
    const usd = (EXPECTED_TOKENS.input * price.input + EXPECTED_TOKENS.output * price.output) / 1e6;
    const key = env[keyEnv];
    return key ? [{ name, key, usd, budget: 2 * usd }] : [];
  });
}

/** `env` and `table` say how the provider is reached. Returns what it cost, and the `fault` if it did not pass. */
export async function runTrial({ name, key, budget }: Trial, { env = {}, table = {} }) {
  await using box = await createSandbox({ env: { ...env, SMOKE_API_KEY: key } });
  // The cap ends a provider's faults, which Hekate would otherwise wait out.
  const provider = { key_env: "SMOKE_API_KEY", quota: { limit: 3, window: "1d" }, ...table };
  box.configure({ providers: { [name]: provider }, review: { enabled: false }, agents: { attempts: 1, stall: "2m" } });
  writeFiles(box.dir, { "plan.json": JSON.stringify(PLAN) });

  const flags = ["--plan", join(box.dir, "plan.json"), "--check", CHECK, "--budget", budget.toFixed(4), "--detach"];
  const started = await box.hekate("run", ...flags);
  if (started.code !== 0) return { usd: 0, fault: started.stderr.trim() };
  for (;;) {
    const [epic] = (await box.hekate("status", "--json")).json.epics;
    const waitsLong = Date.parse(epic.waits_until) > Date.now() + 60_000;
    if (epic.status === "complete") {
      const written = await box.exec(["git", "cat-file", "-e", `${epic.branch}:hello.txt`]);
      return { usd: epic.cost_usd, fault: written.code === 0 ? undefined : "the branch has no hello.txt" };
    }
    if (epic.status !== "active" || epic.needs_person || waitsLong) {
      return { usd: epic.cost_usd, fault: epic.tasks[0].attempts.at(-1)?.detail || epic.reason || epic.status };
    }
    await Bun.sleep(500);
  }
}

if (import.meta.main) {
  const trials = trialsFor(process.env);
  if (trials.length === 0) {
    const variables = Object.values(PRESETS).map(({ keyEnv }) => keyEnv);
    console.error(`No key is set. Set any of ${variables.join(", ")}.`);
    process.exit(2);
  }
  for (const { name, usd, budget } of trials)
    console.log(`${name}: about ${dollars(usd)}, with a budget of ${dollars(budget)}`);
  if (!process.argv.includes("--yes") && !(process.stdin.isTTY && confirm("Spend that?"))) {
    console.error("Nothing was spent. To go ahead without a question: npm run smoke -- --yes");
    process.exit(2);
  }

  compile();
  const { HTTPS_PROXY, HTTP_PROXY, NODE_EXTRA_CA_CERTS } = process.env;
  for (const trial of trials) {
    const { usd, fault } = await runTrial(trial, { env: { HTTPS_PROXY, HTTP_PROXY, NODE_EXTRA_CA_CERTS } });
    console.log(`${trial.name}: ${fault ? `FAILED (${fault})` : "passed"}; it cost ${dollars(usd)}`);
    if (fault) process.exitCode = 1;
  }
}
