// A sandbox with scripted providers, for stories about whole epics.
//
//   await using world = await createWorld({ check: "test -f README.md" });
//   const epic = await world.run({ greet: { does: writes("hello.txt") }, wave: { does: …, depends_on: ["greet"] } });
//
// A task's `does` is a model script (see model.ts); its other fields go into the plan.

import { expect } from "bun:test";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { stringify } from "smol-toml";
import { pidsWithVariable } from "../../src/system/platform.ts";
import { standInAgent } from "./binaries.ts";
import { gitFolderOf } from "./git-folder.ts";
import { bash, handIn, inTurn, say, startModel, use } from "./model.ts";
import { chatGptLogin } from "./responses.ts";
import { createSandbox, realClaude, until, writeFiles } from "./sandbox.ts";

export const keyOf = (provider) => `dummy-key-for-${provider}-0123456789`;
const keyVariable = (provider) => `${provider.toUpperCase()}_TEST_KEY`;

export const put = (path, text = `${path}\n`) =>
  bash(`mkdir -p "$(dirname '${path}')" && printf '%s' '${text}' > '${path}'`);

/** An agent that writes one file and is done. */
export const writes = (path, text = undefined) => inTurn(put(path, text), handIn(`Wrote ${path}.`));

/** An agent that follows the first script after its first prompt, the second after its second, and so on. */
export const perPrompt =
  (...scripts) =>
  (request) =>
    (scripts[request.prompts.length - 1] ?? scripts.at(-1))(request);

/** A planner or reviewer that gives this value as structured output. */
export const answers = (value) => inTurn(use("StructuredOutput", value));

/** Holds a reply back until the test opens it. `reached` resolves when the model has been asked for that reply. */
export function gate() {
  const [reached, opened] = [Promise.withResolvers(), Promise.withResolvers()];
  return {
    reached: reached.promise,
    open: () => opened.resolve(),
    before: (reply) => async (request) => {
      reached.resolve(request);
      await opened.promise;
      return typeof reply === "function" ? reply(request) : reply;
    },
  };
}

const LEAVES_GIT_ALONE =
  /^(?:hekate\S* (?!merge|pr|sync|clean)|git (?:show|log|rev-parse|ls-tree|for-each-ref|merge-base)\b)/;

const taskKeyOf = (request) => /^You are a coding agent[\s\S]*?^## Task (\S+):/m.exec(request.prompts[0] ?? "")?.[1];
export const isPlanning = (request) => request.prompts[0]?.startsWith("You are the planner") ?? false;

/**
 * `providers` gives each provider's table in the config, and may add `intercept`, a script that answers first
 * whenever it returns a reply. `real` runs the real Claude Code. `recipe` is the repository's .hekate.toml.
 */
export async function createWorld({
  providers = { deepseek: {}, glm: {}, claude: {} },
  real = false,
  check = undefined,
  recipe = check ? { check } : undefined,
  files = { "README.md": "# Sample\n" },
  config = {},
  env = {},
  ...sandboxOptions
} = {}) {
  const names = Object.keys(providers);
  const box = await createSandbox({
    ...sandboxOptions,
    files: { ...files, ...(recipe && { ".hekate.toml": stringify(recipe) }) },
    env: { ...Object.fromEntries(names.map((name) => [keyVariable(name), keyOf(name)])), ...env },
  });
  if (names.some((name) => name === "codex" || providers[name].runtime === "codex"))
    symlinkSync(Bun.which("codex"), join(box.bin, "codex"));
  if (providers.codex?.auth === "login") writeFiles(box.home, { ".codex/auth.json": chatGptLogin() });
  const leave = box[Symbol.asyncDispose];

  const scriptFor = (name) => async (request) => {
    Object.assign(request, { provider: name, task: taskKeyOf(request) });
    const intercepted = await world.intercepts[name]?.(request);
    if (intercepted) return intercepted;
    if (request.task) return (world.agents[request.task] ?? writes(`${request.task}.txt`))(request);
    return (isPlanning(request) ? world.planner : world.reviewer)(request);
  };
  const models = Object.fromEntries(names.map((name) => [name, startModel(scriptFor(name))]));
  const tableOf = (name) => {
    const { intercept: _, ...table } = providers[name];
    const keyed = table.auth === "login" || table.auth === "none" ? {} : { key_env: keyVariable(name) };
    return { base_url: models[name].url, ...keyed, ...table };
  };

  /** An epic as `status --json` has it, with `task(key)`; `providers` and `outcomes` list a task's attempts. */
  const describe = (epic, result = {}) => ({
    ...epic,
    code: result.code,
    stderr: result.stderr,
    task(key) {
      const task = epic.tasks.find(({ id }) => id === `${epic.id}.${key}`);
      const each = (field) => task.attempts.map((attempt) => attempt[field]);
      return task && { ...task, providers: each("provider"), outcomes: each("outcome") };
    },
  });
  const epicOf = (result) => {
    if (!result.json) throw new Error(`hekate exited with ${result.code}: ${result.stderr}`);
    return describe(result.json, result);
  };

  // The shared ending: from an epic's start to its end, the user's git folder changes only if the test changes it.
  let gitFolder = null;
  const { start } = box;
  box.start = (argv, options = {}) => {
    if (!LEAVES_GIT_ALONE.test([basename(argv[0]), ...argv.slice(1)].join(" "))) gitFolder = null;
    return start(argv, options);
  };
  async function follow(...args) {
    const epic = epicOf(await box.hekate(...args));
    if (gitFolder && existsSync(box.repo)) expect(gitFolderOf(box.repo)).toEqual(gitFolder);
    return epic;
  }

  const world = Object.assign(box, {
    models,
    intercepts: Object.fromEntries(names.map((name) => [name, providers[name].intercept])),
    /** Scripts by task key. A task without one writes `<key>.txt`. */
    agents: {},
    planner: inTurn(say("No plan was scripted.")),
    /** Answers whatever is neither an agent nor the planner. */
    reviewer: answers({ verdict: "pass", confidence: 1, findings: [] }),

    /** Writes the config again, with these tables in place of those that the world was created with. */
    reconfigure(tables = {}) {
      const { agents, ...rest } = { ...config, ...tables };
      box.configure({
        providers: Object.fromEntries(names.map((name) => [name, tableOf(name)])),
        review: { enabled: false, prefetch: false },
        alerts: { desktop: false },
        agents: { claude: real ? realClaude : standInAgent, memory_mb: 0, keep_awake: false, ...agents },
        ...rest,
      });
    },

    /** Every request to any provider, in order; with a key, those of that task's agent. */
    requests: (task = undefined) =>
      names
        .flatMap((name) => models[name].requests)
        .filter((request) => task === undefined || request.task === task)
        .sort((a, b) => a.at - b.at),

    /** The plan for these tasks, whose scripts it registers. */
    plan(tasks, title = "Sample epic") {
      const entries = Object.entries(tasks).map(([id, { does, ...fields }]) => {
        if (does) world.agents[id] = does;
        return { id, title: `Do ${id}`, description: `The whole description of ${id}.`, complexity: 2, ...fields };
      });
      return { title, tasks: entries };
    },

    planFile(tasks, title = undefined) {
      const name = `plan-${crypto.randomUUID().slice(0, 8)}.json`;
      writeFiles(box.dir, { [name]: JSON.stringify(world.plan(tasks, title)) });
      return join(box.dir, name);
    },

    /** Runs the tasks as an epic, to its end. Further arguments go to `hekate run`. */
    run(tasks, ...args) {
      gitFolder = gitFolderOf(box.repo);
      return follow("run", "--json", "--plan", world.planFile(tasks), ...args);
    },
    begin: (tasks, ...args) => world.run(tasks, "--detach", ...args),
    wait: ({ id }) => follow("wait", id, "--json"),
    /** For a test that changes the git folder without running a program. */
    allowGitChanges() {
      gitFolder = null;
    },
    status: async () => (await box.hekate("status", "--json")).json,
    epic: async ({ id }) => describe((await box.hekate("status", id, "--json")).json.epics[0]),

    async fileOn(ref, path) {
      const { code, stdout } = await box.exec(["git", "show", `${ref}:${path}`]);
      return code === 0 ? stdout : undefined;
    },

    /** Subjects of the commits that the epic added, oldest first. */
    subjects: async (epic) =>
      (await box.git("log", "--reverse", "--format=%s", `${epic.base}..${epic.branch}`)).split("\n"),

    /** The pids of all that this world has started and that still runs. */
    processes: () => pidsWithVariable("SANDBOX_ID", box.dir),
    /** Waits until nothing runs, without running any command of Hekate's. */
    quiet: () => until(() => world.processes().length === 0),

    /** Hekate's worktrees, as git lists them and as folders. */
    async worktrees() {
      const listed = (await box.git("worktree", "list", "--porcelain")).match(/^worktree .*/gm).slice(1);
      const folder = join(box.state, "worktrees");
      return [...listed, ...(existsSync(folder) ? readdirSync(folder) : [])];
    },

    /** What detached processes logged of their own faults. */
    faults() {
      const log = join(box.state, "logs", "hekate.log");
      return existsSync(log) ? readFileSync(log, "utf8") : "";
    },

    async [Symbol.asyncDispose]() {
      if (process.env.SHOW_FAULTS && world.faults()) console.error(world.faults());
      await leave();
      for (const model of Object.values(models)) model.stop();
    },
  });
  world.reconfigure();
  return world;
}

/** Tasks t0, t1, … whose agents give their first reply only once all of them have asked for it. */
export function startingTogether(world, count, scriptOf = (key) => writes(`${key}.txt`)) {
  const keys = Array.from({ length: count }, (_, n) => `t${n}`);
  const allThere = () => until(() => keys.every((key) => world.requests(key).length > 0), 120_000);
  const does = (key) => (request) => allThere().then(() => scriptOf(key)(request));
  return Object.fromEntries(keys.map((key) => [key, { does: does(key) }]));
}

/** An agent that adds a line to a file, and resolves each conflict by keeping both sides. */
export const appends = (path, line) =>
  perPrompt(
    inTurn(bash(`echo ${line} >> ${path}`)),
    inTurn(bash(`sed -i.old -E '/^(<{7}|={7}|>{7})/d' ${path}; rm ${path}.old`)),
  );
