// The epic that every run builds, in a checkout where the user has work of their own.
//
// `left` and `right` conflict in list.txt. `left` and `middle` each pass the check alone, and fail it together until
// an agent adds bridge.txt. `last` waits for all three.

import { join } from "node:path";
import { iso } from "../../src/system/clock.ts";
import { readIfPresent } from "../../src/system/files.ts";
import { chatGptExhausted } from "../support/errors.ts";
import { bash, handIn, inTurn, refuse } from "../support/model.ts";
import { writeFiles } from "../support/sandbox.ts";
import { answers, createWorld } from "../support/world.ts";

export const TASKS = ["left", "right", "middle", "last"];

/** The task that a revision adds. */
export const ADDED_TASK = "extra";

export const TIME_SCALE = 0.15;

export const CHECK = "sh check.sh";

const FILES = {
  "README.md": "# Sample\n",
  "list.txt": "start\n",
  ".gitignore": "installed\n",
  "check.sh": `set -e
git ls-files --error-unmatch list.txt
if grep -E '^(<<<<<<<|>>>>>>>)' list.txt; then exit 1; fi
if [ -f left.txt ] && [ -f middle.txt ]; then test -f bridge.txt; fi
`,
  // One step of an agent. It finishes the task from any state, and writes a unique note, so lost work is detectable.
  "work.sh": `set -e
task=$1 note=$2
mkdir -p notes
echo "$note" > "notes/$note"
echo "$note $HEKATE_WORKTREE" >> "$SANDBOX_ID/written"
echo "$task" > "$task.txt"
if [ "$task" = left ] || [ "$task" = right ]; then
  list=$({ grep -vE '^(<<<<<<<|=======|>>>>>>>)' list.txt; echo "$task"; } | sort -u)
  echo "$list" > list.txt
fi
if [ -f left.txt ] && [ -f middle.txt ]; then echo bridge > bridge.txt; fi
`,
};

const quotaGone = (codex) =>
  codex
    ? chatGptExhausted(Date.now() + 3000)
    : refuse(429, `Your usage limit is reached. It resets at ${iso(Date.now() + 3000)}`);

/** `onRequest` sees each request first. With `quotaAfter`, the quota runs out once, so that a sleeper is needed. */
export async function createStory({
  real = false,
  codex = false,
  redis = undefined,
  quotaAfter = undefined,
  onRequest = undefined,
}) {
  let requests = 0;
  const intercept = async (request) => {
    await onRequest?.(request);
    return requests++ === quotaAfter ? quotaGone(codex) : undefined;
  };
  const world = await createWorld({
    real,
    files: FILES,
    recipe: { setup: "touch installed", check: CHECK },
    providers: { [codex ? "codex" : "claude"]: { intercept } },
    // A stopped agent costs its task an attempt, as does one that a busy machine starves.
    config: {
      agents: { stall: real || codex ? "30s" : "6s", attempts: 10 },
      ...(redis && { redis: { url: redis.url } }),
    },
    env: { HEKATE_TIME_SCALE: String(TIME_SCALE) },
  });

  let notes = 0;
  const work = (task) => () => bash(`sh work.sh ${task} note-${++notes}`);
  const second = (task) => (task === "right" ? bash("git add -A && git commit -qm 'Half way'") : work(task));
  const tasks = TASKS.map((task) => [
    task,
    {
      does: inTurn(work(task), second(task), handIn(`Did ${task}.`)),
      depends_on: task === "last" ? TASKS.slice(0, -1) : [],
    },
  ]);
  const plan = world.plan(Object.fromEntries(tasks));
  const addition = world.plan({ [ADDED_TASK]: { does: inTurn(work(ADDED_TASK)) } });
  world.planner = (request) => {
    const [prompt] = request.prompts;
    if (!prompt.includes("The change that the user wants")) return answers(plan)(request);
    // The prompt lists each task that has not started as a line of JSON, and a task that is not repeated is dropped.
    const unstarted = (prompt.match(/^\{"id".*/gm) ?? []).map((line) => JSON.parse(line));
    return answers({ ...addition, tasks: [...unstarted, ...addition.tasks] })(request);
  };

  // The reflog then holds every value that the tip has had.
  await world.git("config", "core.logAllRefUpdates", "always");
  writeFiles(world.repo, { "README.md": "# Stashed\n" });
  await world.git("stash", "--quiet");
  writeFiles(world.repo, { "staged.txt": "staged\n" });
  await world.git("add", "staged.txt");
  writeFiles(world.repo, { "list.txt": "edited\n", "untracked.txt": "untracked\n" });

  return Object.assign(world, {
    /** How many notes agents have been told to write so far. */
    notesAsked: () => notes,
    /** The notes that they did write, and where. */
    notesWritten: () =>
      [...(readIfPresent(join(world.dir, "written")) ?? "").matchAll(/^(note-(\d+)) (.*)$/gm)].map(
        ([, name, number, worktree]) => ({ name, number: Number(number), worktree }),
      ),
  });
}
