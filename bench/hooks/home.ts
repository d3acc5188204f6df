// A Hekate home as it is in daily use: a config, one agent at work, and the history of earlier epics.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { configFrom } from "../../src/config/config.ts";
import { addLesson } from "../../src/memory/lessons.ts";
import { identifyRepository } from "../../src/memory/repository.ts";
import { type Db, openDatabase, transaction } from "../../src/store/database.ts";
import { recordEvent } from "../../src/store/events.ts";
import { insert } from "../../src/store/rows.ts";
import { share } from "../../src/store/shared-values.ts";
import { DAY } from "../../src/system/clock.ts";
import { addTasks } from "../../src/tasks/add.ts";
import { writeFiles } from "../../tests/support/sandbox.ts";
import { PROJECT } from "./calls.ts";

const CONFIG = `
[providers.deepseek]
quota = { limit = 20, unit = "usd", window = "1d" }

[providers.glm]
flat_rate = true
quota = { limit = 400, unit = "prompts", window = "5h" }

[providers.claude]
reserve = "30%"

[agents]
max = 8
stall = "15m"

[guard]
deny = ["terraform apply"]
secret_paths = ["*.tfvars"]
`;

/** An epic a working day for a month. */
export const USUAL_EPICS = 20;
const TASKS_AN_EPIC = 10;
const EVENTS_A_TASK = 10;

function addEpic(db: Db, repo: string, id: string, status: "active" | "complete") {
  const at = Date.now();
  const recipe = { checks: [], timeout: 1, exclusive: false, copy: [], env: {}, generated: [] };
  const texts = { title: id, request: id, fingerprint: id, base: "", branch: `hekate/${id}`, searchPath: "" };
  const state = { status, tidy: status === "complete", createdAt: at };
  insert(db, "epics", { id, ...texts, ...state, repo, gitDir: join(repo, ".git"), recipe, providers: ["deepseek"] });
  const task = { title: "Round the tax", description: "Once, at the end. ".repeat(30), complexity: 3, kind: "feature" };
  const lists = { files: [], acceptance: [], depends_on: [] };
  const tasks = Array.from({ length: TASKS_AN_EPIC }, (_, n) => ({ ...task, ...lists, id: `t${n}` }));
  addTasks(db, id, tasks, () => (status === "complete" ? { state: "landed" } : {}));
  return tasks.map((task) => `${id}.${task.id}`);
}

async function addHistory(db: Db, repo: string, epics: number): Promise<void> {
  const repository = await identifyRepository(db, repo);
  const { memory } = configFrom({});
  const at = Date.now();
  const addWork = (epicId: string, taskId: string) => {
    insert(db, "attempts", { id: taskId, taskId, provider: "deepseek", model: "m", startedAt: at, endedAt: at });
    insert(db, "usage", { provider: "deepseek", role: "agent", epicId, taskId, flatRate: false, at });
    insert(db, "messages", { taskId, text: "Keep the old name", deliveredAt: at });
    share(db, `session:${taskId}:task_id`, taskId, at + DAY);
    for (let n = 0; n < EVENTS_A_TASK; n++) recordEvent(db, "session_start", { task: taskId, cwd: repo });
  };
  transaction(db, () => {
    for (let n = 0; n < epics; n++) {
      for (const taskId of addEpic(db, repo, `past${n}`, "complete")) addWork(`past${n}`, taskId);
      const lesson = { advice: `Run job${n} after the build.`, command: `npm run job${n}`, error: `no module m${n}` };
      addLesson(db, memory, { repository, source: "fix", ...lesson });
    }
  });
}

/** The database stays open, as a runner's does while its agent works. */
export async function createHome(folder: string, repo: string, epics: number) {
  const worktree = join(folder, "worktrees", "now", "t0");
  mkdirSync(join(folder, "workers", "w"), { recursive: true });
  writeFiles(folder, { "config.toml": CONFIG });
  writeFiles(worktree, { ...PROJECT, ".git": `gitdir: ${repo}/.git/worktrees/t0\n` });

  const database = join(folder, "hekate.db");
  const db = openDatabase({ path: database });
  await addHistory(db, repo, epics);
  const [taskId] = addEpic(db, repo, "now", "active");
  const seat = { id: "w", role: "runner", seat: taskId, epicId: "now", taskId };
  insert(db, "workers", { ...seat, provider: "deepseek", claimedAt: Date.now() });
  insert(db, "quotaWindows", { provider: "deepseek", unit: "usd", used: 3, resetsAt: Date.now() + DAY });
  db.run("PRAGMA wal_checkpoint(TRUNCATE)");

  const agent = { HEKATE_ROLE: "agent", HEKATE_ATTEMPT: "w", HEKATE_TASK: taskId, HEKATE_WORKTREE: worktree };
  const sessions = {
    "a user's": { cwd: repo, env: { HEKATE_HOME: folder, CLAUDE_PROJECT_DIR: repo } },
    "an agent's": { cwd: worktree, env: { HEKATE_HOME: folder, HEKATE_REPO: repo, ...agent } },
  };
  return { folder, database, db, sessions, [Symbol.dispose]: () => db.close() };
}
