// Whether a long history slows `status`, and what the status line and event delivery cost beside a hook.
import { join } from "node:path";
import { compile } from "../scripts/compile.ts";
import { openDatabase, transaction } from "../src/store/database.ts";
import { recordEvent } from "../src/store/events.ts";
import { MINUTE } from "../src/system/clock.ts";
import { createSandbox } from "../tests/support/sandbox.ts";
import { insertEpic, startCollector } from "../tests/support/state.ts";
import { interleave, reportRatio, timed } from "./support/measure.ts";

const ROUNDS = { rounds: 40, warmUp: 3 };

/** A home whose epics each had eight tasks, two attempts a task, and a hundred events. */
async function homeWith(epics: number) {
  const box = await createSandbox();
  using db = openDatabase({ path: join(box.state, "hekate.db") });
  const attempts = [
    ["deepseek", "check_failed"],
    ["glm", "landed"],
  ];
  const tasks = Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`task-${n}`, { state: "landed", attempts }]));
  transaction(db, () => {
    for (let n = 0; n < epics; n++) {
      const at = Date.now() - (epics - n) * MINUTE;
      const where = { repo: box.repo, gitDir: join(box.repo, ".git") };
      insertEpic(db, `epic-${n}`, tasks, { status: "complete", createdAt: at, endedAt: at, ...where });
      for (let event = 0; event < 100; event++) recordEvent(db, "check_ran", { epic: `epic-${n}`, passed: true });
    }
  });
  return box;
}

async function time(running: () => Promise<{ code: number; stderr: string }>): Promise<number> {
  return timed(async () => {
    const { code, stderr } = await running();
    if (code !== 0) throw new Error(`exit ${code}: ${stderr}`);
  });
}

compile();
await using few = await homeWith(10);
await using many = await homeWith(1000);

for (const args of [["status"], ["status", "--json"]]) {
  const samples = await interleave(
    { many: () => time(() => many.hekate(...args)), few: () => time(() => few.hekate(...args)) },
    ROUNDS,
  );
  reportRatio(`${args.join(" ")} with 1,000 past epics, beside ten`, samples.many, samples.few, { atMost: 2 });
}

const call = { tool_name: "Bash", tool_input: { command: "git status" } };
const hook = (env = {}) => time(() => many.hook("PreToolUse", call, { env }));
const line = await interleave({ hook, line: () => time(() => many.hekate("statusline", { stdin: "{}" })) }, ROUNDS);
reportRatio("statusline with 1,000 past epics, beside a hook", line.line, line.hook, { atMost: 1.25 });

using hung = startCollector(() => new Promise(() => {}));
using healthy = startCollector();
const sendingTo =
  (box: typeof few, { url }: { url: string }) =>
  () =>
    time(() => box.hook("PreToolUse", call, { env: { OBSERVABILITY_SERVER_URL: url } }));
await using other = await homeWith(10);
const sending = await interleave({ hook, hung: sendingTo(few, hung), healthy: sendingTo(other, healthy) }, ROUNDS);
reportRatio("a hook that sends events, beside one that sends none", sending.healthy, sending.hook);
reportRatio("a hook whose events server hangs, beside one whose server answers", sending.hung, sending.healthy, {
  atMost: 1.25,
});
