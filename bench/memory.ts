// What a lookup among 10,000 lessons adds to a whole run of an agent's hook. Half of them come from another machine.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../scripts/compile.ts";
import { configFrom } from "../src/config/config.ts";
import { addLesson } from "../src/memory/lessons.ts";
import { importPeerLessons } from "../src/memory/peers.ts";
import { identifyRepository } from "../src/memory/repository.ts";
import { errorLines } from "../src/memory/signature.ts";
import { openDatabase, transaction } from "../src/store/database.ts";
import { insert } from "../src/store/rows.ts";
import { digest } from "../src/system/ids.ts";
import { pairsOf } from "../tests/memory/corpus.ts";
import { createSandbox, writeFiles } from "../tests/support/sandbox.ts";
import { interleave, reportRatio, timed } from "./support/measure.ts";

compile();
await using box = await createSandbox();
const outputs: string[] = pairsOf("tuning").map(({ met }: { met: string }) => met);
const NAME = /ledger|parcel|quota|widget|tenant|invoice|courier|basket|voucher|roster|beacon|harbour/g;
/** One of the real errors, about a name of its own. */
const output = (n: number) => outputs[n % outputs.length]?.replace(NAME, `item${digest(`${n}`).slice(0, 5)}`) ?? "";

/** The database stays open, as a runner's does while its agent works. */
async function homeWith(name: string, lessons: number, config = "") {
  const home = join(box.dir, name);
  mkdirSync(join(home, "workers", "w"), { recursive: true });
  writeFiles(home, { "config.toml": `[memory]\n${config}\n` });
  const db = openDatabase({ path: join(home, "hekate.db") });
  using peer = openDatabase({ path: ":memory:" });
  const [repository, settings] = [await identifyRepository(db, box.repo), configFrom({}).memory];
  transaction(db, () => {
    for (let n = 0; n < lessons; n++) {
      const lesson = { advice: `It passed after the agent edited src/part${n}.ts.`, command: `npm run job${n % 500}` };
      addLesson(n % 2 ? db : peer, settings, { repository, source: "fix", error: errorLines(output(n)), ...lesson });
    }
    for (const row of peer.query("SELECT key, value, expiresAt FROM ownValues").values()) {
      db.query("INSERT INTO peerValues (home, key, value, expiresAt) VALUES ('peer', ?, ?, ?)").run(...row);
    }
  });
  importPeerLessons(db);
  insert(db, "workers", { id: "w", role: "runner", seat: "w", provider: "claude", claimedAt: Date.now() });
  db.run("PRAGMA wal_checkpoint(TRUNCATE)");
  return { home, db };
}

const homes = {
  off: await homeWith("off", 0, "enabled = false"),
  few: await homeWith("few", outputs.length),
  full: await homeWith("full", 10_000),
};

const UNKNOWN = "Error: cannot find the type of file in module";
const CASES: [what: string, event: string, error?: (round: number) => string][] = [
  ["before a command", "PreToolUse"],
  ["after a success", "PostToolUse"],
  ["after an unknown error", "PostToolUseFailure", () => UNKNOWN],
  ["after an error seen before", "PostToolUseFailure", (round) => output(round % outputs.length)],
  ["after a similar error", "PostToolUseFailure", (round) => output(20_000 + round)],
];

function sampler(name: string, { home }: { home: string }, event: string, error?: (round: number) => string) {
  const env = {
    HEKATE_HOME: home,
    HEKATE_ROLE: "agent",
    HEKATE_ATTEMPT: "w",
    HEKATE_REPO: box.repo,
    HEKATE_WORKTREE: box.repo,
  };
  let round = 0;
  return () => {
    const call = { session_id: `${name} ${++round}`, tool_name: "Bash", tool_input: { command: "npm test" } };
    const payload = { ...call, error: error?.(round) };
    return timed(() => box.hook(event, payload, { env }));
  };
}

for (const [what, event, error] of CASES) {
  const cases = {
    full: sampler(what, homes.full, event, error),
    few: sampler(what, homes.few, event, error),
    // A failure that printed nothing is recorded like any other, but there is nothing to look up or to give.
    bare: error ? sampler(`${what}, bare`, homes.full, event, () => "") : sampler(what, homes.off, event),
  };
  const { full, few, bare } = await interleave(cases, { rounds: outputs.length, warmUp: 3 });
  reportRatio(`${what}: 10,000 lessons against ${outputs.length}`, full, few, { atMost: 1.25 });
  const without = error ? "a failure with no output" : "memory switched off";
  reportRatio(`${what}: 10,000 lessons against ${without}`, full, bare, { atMost: 1.25 });
}
