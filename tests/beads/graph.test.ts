import { afterAll, expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { graphOf, workUnder } from "../../src/beads/graph.ts";
import { readIssues } from "../../src/beads/issues.ts";
import { complexityOf, keyFor } from "../../src/beads-sync/issue-to-task.ts";
import { readPlan } from "../../src/tasks/plan.ts";
import { issue } from "../support/beads-issues.ts";
import { writeFiles } from "../support/sandbox.ts";

const dir = mkdtempSync(join(tmpdir(), "hekate-bd-"));
afterAll(() => rmSync(dir, { recursive: true }));

/** What Hekate makes of a `bd` that prints this. */
function read(stdout, stderr = "", code = 0) {
  writeFiles(dir, { stdout, stderr, bd: `#!/bin/sh\ncat stdout; cat stderr >&2; exit ${code}\n` });
  return readIssues({ dir: join(dir, ".beads"), searchPath: dir, timeoutMs: 120_000, actor: "hekate/e" });
}

test("answers are read with or without the envelope, as an object or a list, and after a warning", async () => {
  const one = { id: "t-1", title: "One", priority: 1, later_field: true };
  const shapes = [
    [one],
    { schema_version: 1, ...one },
    { schema_version: 1, data: [one] },
    { schema_version: 1, data: one },
  ];
  const texts = [...shapes.map((shape) => JSON.stringify(shape)), `[warn] old\n${JSON.stringify([one], null, 2)}`];
  for (const text of texts) expect(await read(text)).toMatchObject([{ id: "t-1", title: "One", priority: 1 }]);
  expect(await read('{"schema_version":1,"data":null}')).toEqual([]);
});

test("each form of error gives its cause, and nonsense is never taken for an empty database", async () => {
  const fault = (...output) =>
    read(output[0], output[1], output[2]).catch(({ message, kind }) => `${kind}: ${message}`);
  expect(await fault('{"error":"no database"}', "", 1)).toBe("refused: bd list failed: no database");
  expect(await fault("", '{"schema_version":1,"data":{"error":"holds the lock"}}', 1)).toStartWith("locked");
  expect(await fault("", "blocked by t-1\n", 1)).toBe("refused: bd list failed: blocked by t-1");
  expect(await fault("")).toContain("did not answer in JSON");
  expect(await fault('[{"id":"--force"}]')).toContain("could not be read");
});

test("metadata of any shape is accepted, and only a complexity from 1 to 10 is used", async () => {
  const all = [{ complexity: 7 }, '{"complexity":3}', { complexity: "4" }, { complexity: 11 }, [1], null, "x"];
  const issues = await read(JSON.stringify(all.map((metadata, n) => ({ id: `t-${n}`, metadata }))));
  expect(issues.map(complexityOf)).toEqual([7, 3, 4, undefined, undefined, undefined, undefined]);
});

function workOf(...issues) {
  const graph = graphOf([issue("e", { issue_type: "epic", assignee: "owner" }), ...issues]);
  const works = workUnder(graph, graph.issues.get("e"), "hekate/mine");
  return Object.fromEntries(works.map(({ issue, after, hold }) => [issue.id, hold ?? after.map(({ id }) => id)]));
}

test("children inherit their parents' blockers, and a parent comes after its children", () => {
  expect(
    workOf(
      issue("e.1"),
      issue("e.2", { issue_type: "epic", blockedBy: ["e.1"] }),
      issue("e.2.1"),
      issue("e.2.1.1", { blockedBy: ["e.2"] }),
      issue("e.3", { blockedBy: ["e.2"] }),
    ),
  ).toEqual({ "e.1": [], "e.2.1": ["e.1", "e.2.1.1"], "e.2.1.1": ["e.1"], "e.3": ["e.2.1", "e.2.1.1"] });
});

test.each([
  [{ assignee: "alice" }, "e.1 is claimed by alice"],
  [{ status: "in_progress" }, "e.1 is claimed by someone"],
  [{ status: "in_progress", assignee: "hekate/other" }, "e.1 is claimed by hekate/other"],
  [{ status: "in_progress", assignee: "hekate/mine" }, []],
  [{ status: "blocked", assignee: "hekate/other" }, []],
  [{ status: "blocked" }, "e.1 is blocked"],
  [{ defer_until: Date.UTC(2999, 0) }, "e.1 is deferred until 2999-01-01 00:00:00 UTC"],
  [{ blockedBy: ["far"] }, "e.1 is blocked by far, which is no task of this epic"],
  [{ blockedBy: ["e.2"] }, "e.1 is blocked by e.2, which is no task of this epic"],
  [{ blockedBy: ["past"] }, []],
])("an issue with %j gives %j", (fields, expected) => {
  const others = [issue("far"), issue("past", { status: "closed" }), issue("e.2", { issue_type: "gate" })];
  expect(workOf(issue("e.1", fields), ...others)).toEqual({ "e.1": expected });
});

test("any ids give keys that a plan accepts", () => {
  const id = fc.array(fc.constantFrom("a", "A", ".", "-", "/", "é", ".lock", "x".repeat(40)), { minLength: 1 });
  const accepted = (ids) => {
    const taken = new Set([]);
    const tasks = ids.map((parts) => ({ id: keyFor(issue(parts.join("")), taken), description: "d", complexity: 1 }));
    expect(readPlan({ tasks }, { name: "plan" }).tasks).toHaveLength(ids.length);
  };
  fc.assert(fc.property(fc.array(id, { minLength: 1 }), accepted), { seed: 1 });
});
