// What the real Claude Code sends to a scripted model on a Claude login, billed by bench/tokens/prefix-cache.ts.

import { PROJECT, REQUEST, TASKS, TAX_STEPS } from "../scripts/demo/story.ts";
import { compileIfStale } from "../tests/support/binaries.ts";
import { inTurn, startModel, use } from "../tests/support/model.ts";
import { answers, createWorld } from "../tests/support/world.ts";
import { reportValue } from "./support/measure.ts";
import { type Billed, billFor } from "./tokens/prefix-cache.ts";

const LOGIN = { CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token" };
const FIX = "change the currency in src/index.js from EUR to USD";

type Script = (request: Billed) => unknown;

/** Keeps each reply with its request, since output is billed too. */
const noting = (script: Script) => async (request: Billed) => {
  request.reply = await script(request);
  return request.reply;
};

async function onLogin(claude = {}, agents = {}) {
  const providers = { claude: { auth: "login", ...claude } };
  const world = await createWorld({
    real: true,
    env: LOGIN,
    files: PROJECT,
    providers,
    config: { agents, review: {} },
  });
  const model = world.models.claude;
  if (model) model.script = noting(model.script);
  return world;
}

const fixes = () =>
  inTurn(
    use("Read", { file_path: "src/index.js" }),
    use("Edit", { file_path: "src/index.js", old_string: "EUR", new_string: "USD" }),
  );

async function complete(world: Awaited<ReturnType<typeof onLogin>>, ...args: string[]) {
  const { json, stderr } = await world.hekate("run", "--json", ...args);
  if (json?.status !== "complete") throw new Error(`the epic is not complete: ${stderr}`);
  return world.requests();
}

async function singleFix(...args: string[]) {
  await using world = await onLogin();
  world.agents = new Proxy({}, { get: fixes });
  return await complete(world, "--single", FIX, ...args);
}

async function plainFix() {
  await using world = await onLogin();
  await using model = startModel(noting(fixes()));
  await world.claude(model, FIX, { hooks: false, args: ["--model", "opus"], env: { ANTHROPIC_AUTH_TOKEN: undefined } });
  return model.requests;
}

async function demoEpic(claude = {}, agents = {}) {
  await using world = await onLogin(claude, agents);
  // With one provider there is nowhere to fail over to, so this agent's quota does not run out.
  const tax = { ...TASKS.tax, does: inTurn(...TAX_STEPS) };
  world.planner = answers(world.plan({ ...TASKS, tax }, "Cart and receipt"));
  return await complete(world, REQUEST);
}

function reportCost(what: string, requests: Billed[], beside: Billed[]): void {
  const [usd, other] = [billFor(requests), billFor(beside)];
  reportValue(what, [usd / other], "×", { atMost: 0.5 }, `; $${usd.toFixed(4)} beside $${other.toFixed(4)}`);
}

compileIfStale();
console.log("The cache is simulated, a token is four bytes, and the prices are list prices.");

const fix = await singleFix();
const easy = await singleFix("--complexity", "2");
reportValue("an easy task's first request", [Buffer.byteLength(JSON.stringify(easy[0].body)) / 1000], " KB", {
  atMost: 28,
});

const models = fix.filter(({ step, prompts }) => step === 0 && prompts.length === 1).map(({ model }) => model);
reportValue("conversations for a one-line fix", [models.length], "", { atMost: 2 }, `; ${models.join(", ")}`);
const plain = await plainFix();
reportCost("a one-line fix, against a plain claude -p on Opus", fix, plain);
reportCost("the same with --complexity 2", easy, plain);

const allOpus = await demoEpic({ model: "opus" }, { tools: ["subagents", "skills", "notebooks"] });
reportCost("the demo's epic, against Opus with every tool", await demoEpic(), allOpus);
