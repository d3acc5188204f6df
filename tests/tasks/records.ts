// Epics and attempts as rows alone, for tests of transitions that need no git and no process.
import { configFrom } from "../../src/config/config.ts";
import { insert } from "../../src/store/rows.ts";
import { addTasks } from "../../src/tasks/add.ts";
import { readPlan } from "../../src/tasks/plan.ts";
import { moveTask } from "../../src/tasks/tasks.ts";

export const config = configFrom({ providers: {} });

export function recordEpic(db, id, keys, columns = {}) {
  insert(db, "epics", {
    ...{ id, title: id, request: "", fingerprint: id, repo: "/repo", gitDir: "/repo/.git", base: "base", branch: id },
    ...{ status: "active", recipe: RECIPE, providers: [], searchPath: "", createdAt: 0, plannedAt: 0, ...columns },
  });
  const tasks = keys.map((key) => ({ id: key, description: key, complexity: 1 }));
  addTasks(db, id, readPlan({ tasks }, { name: "the plan" }).tasks);
}

const RECIPE = { checks: [], timeout: 1000, exclusive: false, copy: [], env: {}, generated: [] };

export function beginAttempt(db, taskId) {
  moveTask(db, taskId, ["ready"], "working");
  insert(db, "attempts", { id: crypto.randomUUID(), taskId, provider: "glm", model: "glm", startedAt: Date.now() });
}
