import { expect, test } from "bun:test";
import fc from "fast-check";
import { historiesOf } from "../../src/dashboard/authors.ts";
import { forPage } from "../../src/dashboard/diff.ts";
import { costHistory, quotaHistory } from "../../src/dashboard/history.ts";
import { lanesOf } from "../../src/dashboard/page/lanes.ts";
import { layOut, neighbour } from "../../src/dashboard/page/layout.ts";
import { readPatch } from "../../src/dashboard/patch.ts";
import { iso } from "../../src/system/clock.ts";
import { createHome } from "../support/homes.ts";
import { createSandbox } from "../support/sandbox.ts";
import { recordEpic, recordLargeEpic } from "./records.ts";

const valueAt = ({ points }, time) => points.findLast(([at]) => at <= time)?.[1] ?? 0;
const ran = (provider, startedAt, endedAt, more = {}) => ({ provider, startedAt, endedAt, ...more });

test("cost grows over the time that each attempt took, to the ledger's total", () => {
  using home = createHome();
  const attempts = [ran("glm", 1000, 2000, { usd: 1 }), ran("glm", 3000, null, { usd: 2 }), ran("claude", 0, 0)];
  recordEpic(home.db, "shop", { cart: { attempts } });
  recordEpic(home.db, "other", { cart: { attempts } });
  const [claude, glm] = costHistory(home.db, { id: "shop" }, 4000);

  expect([999, 1499, 2500, 3499, 4000].map((time) => valueAt(glm, time))).toEqual([0, 0.5, 1, 2, 3]);
  expect(claude).toEqual({ provider: "claude", flatRate: false, points: [[0, 0.05]] });
});

test("a long history is thinned, and keeps its total", () => {
  using home = createHome();
  recordLargeEpic(home.db, "big", 2000);
  for (const { provider, points } of costHistory(home.db, { id: "big" })) {
    const [[total]] = home.db.query("SELECT total(usd) FROM usage WHERE provider = ?").values(provider);
    expect(points.length).toBeLessThanOrEqual(401);
    expect(points.at(-1)[1]).toBeCloseTo(total, 5);
  }
});

test("quota starts from what earlier epics used, and falls at each reset", () => {
  using home = createHome();
  const at = (...times) => ({ cart: { attempts: times.map((time) => ran("glm", time, time + 10)) } });
  recordEpic(home.db, "earlier", at(100, 1200));
  recordEpic(home.db, "shop", at(1600, 2500, 9000));
  const glm = { name: "glm", quota: { limit: 4, unit: "prompts", window: 1000 } };

  expect(quotaHistory(home.db, { createdAt: 1500, endedAt: 3000 }, glm).points).toEqual([
    [1500, 0.25],
    [1600, 0.5],
    [2200, 0],
    [2500, 0.25],
  ]);
  expect(quotaHistory(home.db, { createdAt: 0, endedAt: 1 }, { name: "glm", quota: undefined })).toBeUndefined();
});

test("git's patch is read as files, whatever their names and content", async () => {
  const lines = Array.from({ length: 20 }, (_, n) => `line ${n + 1}\n`).join("");
  await using box = await createSandbox({ files: { "edit.txt": lines, "old.txt": "kept\n", "gone.txt": "-- x\n" } });
  await box.git("mv", "old.txt", "new name.txt");
  await box.git("rm", "-q", "gone.txt");
  await box.commit({
    "a b/c.patch": "diff --git a/x b/x\n@@ -7 +7 @@\n\u001b[31mred\u202e",
    "edit.txt": lines.replace("line 12\n", "twelve\n"),
    "image.png": "\0\u0001",
    "lock.json": "{}\n".repeat(2000),
  });
  const most = { files: 10, linesOfAFile: 1500, lines: 5000, columns: 100 };
  const { files } = forPage(readPatch(await box.git("diff", "--find-renames", "HEAD^", "HEAD")), most);

  expect(files.map(({ path, added, removed, cut }) => [path, added, removed, cut])).toEqual([
    ["a b/c.patch", 3, 0, false],
    ["edit.txt", 1, 1, false],
    ["gone.txt", 0, 1, false],
    ["image.png", 0, 0, false],
    ["lock.json", 2000, 0, true],
    ["new name.txt", 0, 0, false],
  ]);
  expect(files[0].lines).toContainEqual({ kind: "added", number: 3, text: "red" });
  expect(files[1].lines.slice(4, 7)).toEqual([
    { kind: "removed", number: 12, text: "line 12" },
    { kind: "added", number: 12, text: "twelve" },
    { kind: "same", number: 13, text: "line 13" },
  ]);
  expect(files[3].lines.at(-1).text).toStartWith("Binary files");
  expect(files[5].lines).toEqual([{ kind: "note", text: "rename from old.txt" }]);
  expect(readPatch("")).toEqual([]);
});

test("a diff's secrets are masked, and the code after them is not", () => {
  const texts = [`key = "ghp_${"a".repeat(36)}"`, "-----BEGIN RSA PRIVATE KEY-----", "M".repeat(64), "run();"];
  const { files } = forPage([{ path: "a", lines: texts.map((text) => ({ kind: "added", text })) }]);
  expect(files[0].lines.map(({ text }) => text)).toEqual(['key = "[redacted]"', "[redacted]", "[redacted]", "run();"]);
});

test("each added and removed line is traced to its commit, through any edits and a rename", async () => {
  const edit = fc.record({ at: fc.nat(40), remove: fc.nat(3), add: fc.nat(3) });
  for (const commits of fc.sample(fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 4, maxLength: 4 }), {
    seed: 1,
    numRuns: 4,
  })) {
    const lines = Array.from({ length: 40 }, (_, n) => `base ${n}`);
    const text = () => `${lines.join("\n")}\n`;
    await using box = await createSandbox({ files: { "old.txt": text() } });
    const base = await box.git("rev-parse", "HEAD");
    const authors = new Map();
    for (const [n, edits] of commits.entries()) {
      const touched = edits.flatMap(({ at, remove, add }, e) => {
        const added = Array.from({ length: add }, (_, k) => `new ${n} ${e} ${k}`);
        return [...added, ...lines.splice(at, remove, ...added)];
      });
      if (n === 2) await box.git("mv", "old.txt", "new.txt");
      await box.commit({ [n < 2 ? "old.txt" : "new.txt"]: text(), other: String(n) });
      const commit = await box.git("rev-parse", "HEAD");
      for (const line of touched) authors.set(line, commit);
    }
    const history = (await historiesOf(box.repo, base, "HEAD")).get("new.txt");
    const patch = readPatch(await box.git("diff", "--find-renames=10", base, "HEAD", "--", "old.txt", "new.txt"));
    const changed = patch[0].lines.filter(({ kind }) => kind === "added" || kind === "removed");
    expect(changed.map((line) => history.commitOf(line))).toEqual(changed.map(({ text }) => authors.get(text)));
  }
});

test("attempts that overlap get rows of their own, and only a provider's fault makes a move a failover", () => {
  const view = (provider, from, to, outcome) => ({ provider, started_at: iso(from), ended_at: iso(to), outcome });
  const tasks = [
    { id: "a", attempts: [view("glm", 0, 10, "exhausted"), view("claude", 11, null, null)] },
    { id: "b", attempts: [view("glm", 5, 20, "check_failed"), view("glm", 21, 30, "empty"), view("claude", 31, 40)] },
  ];
  const { lanes, bars, moves } = lanesOf(tasks, ["deepseek", "glm", "claude"], 50);

  expect(lanes).toEqual([
    { provider: "glm", firstRow: 0, rows: 2 },
    { provider: "claude", firstRow: 2, rows: 2 },
  ]);
  expect(bars.map(({ row }) => row)).toEqual([0, 1, 2, 0, 3]);
  expect(moves.map(({ left, failover }) => `${left.task} ${failover}`)).toEqual(["a true", "b false"]);
});

test("in any graph no tasks overlap, each comes after its blockers, and the arrow keys reach them all", () => {
  const blockers = fc.array(fc.array(fc.nat(), { maxLength: 2 }), { minLength: 1, maxLength: 80, size: "max" });
  const kinds = new Set();
  const holds = (picks, width) => {
    const nodes = picks.map((own, n) => ({
      id: `t${n}`,
      dependsOn: [...new Set(n ? own.map((p) => `t${p % n}`) : [])],
    }));
    const layout = layOut(nodes, width);
    const { kind, places, box, arrows } = layout;
    kinds.add(kind);

    const all = [...places.values()];
    const covers = (a, b) => a !== b && Math.abs(a.x - b.x) < box.width && Math.abs(a.y - b.y) < box.height;
    expect(all.filter((a) => all.some((b) => covers(a, b)))).toEqual([]);
    expect(all.filter(({ x, y }) => x + box.width > layout.width || y + box.height > layout.height)).toEqual([]);
    const axis = kind === "drawn" ? "x" : "y";
    expect(arrows).toHaveLength(nodes.flatMap(({ dependsOn }) => dependsOn).length);
    expect(arrows.filter(({ from, to }) => places.get(from)[axis] >= places.get(to)[axis])).toEqual([]);

    const reached = new Set(["t0"]);
    const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
    for (const id of reached) for (const key of keys) reached.add(neighbour(layout, id, key) ?? id);
    expect(reached.size).toBe(nodes.length);
  };
  fc.assert(fc.property(blockers, fc.constantFrom(340, 900, 1400), holds), { seed: 8, numRuns: 40 });
  expect([...kinds].sort()).toEqual(["cards", "chips", "drawn"]);
});
