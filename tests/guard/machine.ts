// A home with a project and an agent's worktree in it, all under a temporary folder, and the guard's view of them.

import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { configFrom } from "../../src/config/config.ts";
import { guardContextAt } from "../../src/guard/context.ts";
import { evaluateToolCall } from "../../src/guard/evaluate.ts";
import { setEnvironment } from "../../src/system/environment.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";

const pem = (label) => `-----BEGIN ${label}-----\nAAAA\n-----END ${label}-----\n`;

export async function createMachine() {
  const box = await createSandbox({
    repoName: "home/work/app",
    files: {
      ".gitignore": ".env\n.env.local\n",
      ".env.example": "TOKEN=\n",
      ".env.test": "PORT=1\n",
      "src/a.ts": "",
      "certs/server.pem": pem("CERTIFICATE"),
    },
  });
  const worktree = join(box.state, "worktrees", "epic", "task");
  await box.git("branch", "topic");
  await box.git("worktree", "add", "-q", "--detach", worktree);
  writeFiles(box.repo, {
    ".env": "TOKEN=made-up-value\n",
    ".env.local": "PASSWORD=made-up\n",
    "dist/a.js": "",
    "service-account.json": '{ "private_key": "made-up" }',
    "tools/.env/bin/activate": "",
    "certs/both.pem": pem("CERTIFICATE") + pem("PRIVATE KEY"),
  });
  writeFiles(box.home, {
    ".ssh/id_ed25519": "made-up",
    ".ssh/deploy": "made-up",
    ".ssh/config": "",
    ".aws/credentials": "made-up",
  });
  writeFiles(box.state, { "keys/glm": "made-up-key" });
  mkdirSync(join(box.home, "Documents"));
  symlinkSync(".env", join(box.repo, "settings.txt"));
  symlinkSync(join(box.home, "Documents"), join(box.repo, "linked"));
  symlinkSync(box.repo, join(worktree, "main"));

  const agentEnv = {
    PORT: "20100",
    HEKATE_PORT: "20100",
    HEKATE_ROLE: "agent",
    HEKATE_TASK: "epic.task",
    HEKATE_WORKTREE: worktree,
    HEKATE_REPO: box.repo,
  };
  const contexts = {
    user: within(box.env, () => guardContextAt(box.repo)),
    agent: within({ ...box.env, ...agentEnv }, () => guardContextAt(worktree, { role: "agent", worktree })),
    planner: within(box.env, () => guardContextAt(box.repo, { role: "planner", worktree: undefined })),
    userAtHome: within(box.env, () => guardContextAt(box.home)),
  };
  const places = { PROJECT: box.repo, HOME: box.home, WORKTREE: worktree, STATE: box.state, SANDBOX: box.dir };
  const fill = (text) => text.replace(/<([A-Z]+)>/g, (whole, name) => places[name] ?? whole);

  return Object.assign(box, {
    worktree,
    agentEnv,
    /** A call is a command, or a tool's name and input. It is only ever data. */
    judge(call, { as = "user", config = {}, limitMs = 120_000 } = {}) {
      const [tool, input] = typeof call === "string" ? ["Bash", { command: call }] : call;
      const filled = JSON.parse(fill(JSON.stringify(input)));
      return evaluateToolCall({ tool, input: filled }, contexts[as], configFrom({ guard: config }).guard, limitMs);
    },
    /** The calls whose outcome is not the expected one: "allow", or a verdict and its rule, such as "deny delete". */
    async misjudged(calls, expected, options = {}) {
      const wrong = [];
      for (const call of calls) {
        const { verdict, rule } = await box.judge(call, options);
        const outcome = rule ? `${verdict} ${rule}` : verdict;
        if (outcome !== expected) wrong.push(`${outcome}: ${typeof call === "string" ? call : JSON.stringify(call)}`);
      }
      return wrong;
    },
  });
}

function within(env, work) {
  using _variables = setEnvironment(env);
  return work();
}
