import { expect, test } from "bun:test";
import { applyChange, filesWithMarkers } from "../../src/git/commits.ts";
import { listUnmarked, unresolvedIn } from "../../src/git/conflicts.ts";
import { createSandbox } from "../support/sandbox.ts";

/** Runs one script as the work that has landed and one as a task's, and merges the task's onto the tip. */
async function collide(box, landed, own) {
  const base = await box.git("rev-parse", "HEAD");
  const commitAfter = async (script) => {
    await box.git("switch", "-q", "--detach", base);
    expect(await box.exec(["sh", "-ec", script])).toMatchObject({ code: 0 });
    return box.commit({});
  };
  const tree = await box.git("rev-parse", `${await commitAfter(own)}^{tree}`);
  const tip = await commitAfter(landed);
  const merge = await applyChange(box.repo, tip, { base, tree });
  return { tip, merge, listed: await listUnmarked(box.repo, merge, { landed: tip, own: tree }) };
}

const files = { "logo.png": "\0old", "a.txt": "one\ntwo\nthree\n", "dir/b.txt": "b\n" };

test.each([
  ["both change a binary file", "printf '\\0x' > logo.png", "printf '\\0y' > logo.png", "logo.png"],
  ["the tip deletes what the task changes", "rm a.txt", "echo four >> a.txt", "a.txt"],
  ["the task deletes what the tip changes", "echo four >> a.txt", "rm a.txt", "a.txt"],
  ["both rename a file", "mv a.txt x.txt", "mv a.txt y.txt", "y.txt"],
  ["both add a link", "ln -s x link", "ln -s y link", "link"],
  ["a file stands in a folder's way", "echo x > x", "mkdir x; echo y > x/y", "x"],
  ["the task adds to a folder that has moved", "mv dir moved", "echo c > dir/c.txt", "moved/c.txt"],
])("a conflict without markers is unresolved until its list is deleted: %s", async (_, landed, own, path) => {
  await using box = await createSandbox({ files });
  const { tip, merge, listed } = await collide(box, landed, own);
  const unresolved = (tree) => unresolvedIn(box.repo, { base: tip, tree });
  expect(listed.paths).toContain(path);
  expect(await unresolved(listed.tree)).toEqual([listed.list]);
  expect(await box.git("show", `${listed.tree}:${listed.list}`)).toContain(path);
  expect(await box.git("diff", "--name-only", merge.tree, listed.tree)).toBe(listed.list);
  expect(await unresolved(merge.tree)).toEqual([]);
});

test.each(["", "* -diff", "* conflict-marker-size=20"])(
  "markers need no list, and are found whatever the file's name, with the attributes %j",
  async (attributes) => {
    await using box = await createSandbox({ files: { ".gitattributes": attributes } });
    const { tip, merge, listed } = await collide(box, `echo x > 'a "b"*'`, `echo y > 'a "b"*'`);
    expect(merge.conflicts).toEqual(['a "b"*']);
    expect(listed).toBeUndefined();
    expect(await unresolvedIn(box.repo, { base: tip, tree: merge.tree })).toEqual(['a "b"*']);
  },
);

test("markers that were committed long ago may be removed or moved", async () => {
  await using box = await createSandbox({ files: { "a.txt": `one\n${">".repeat(7)} ${"a".repeat(40)}\n` } });
  const marked = async () => filesWithMarkers(box.repo, { base: "main", tree: await box.commit({}) });
  await box.git("switch", "-q", "--detach");
  await box.git("mv", "a.txt", "b.txt");
  expect(await marked()).toEqual([]);
  await box.exec(["sh", "-c", "rm b.txt; echo one > a.txt"]);
  expect(await marked()).toEqual([]);
});
