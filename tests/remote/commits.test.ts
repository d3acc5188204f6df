import { expect, test } from "bun:test";
import { basename, join } from "node:path";
import { receiveCommits, sendCommits } from "../../src/remote/commits.ts";
import { createSandbox, until } from "../support/sandbox.ts";

const LIMIT = { maxBytes: 1_000_000, remedy: "push it" };

/** Moves commits between two repositories, with the two ends joined directly. Returns the bundle, and the rounds. */
async function transfer(from, to, heads, limit = LIMIT) {
  const inboxes = [[], []];
  const seen = { bundle: undefined, rounds: 0 };
  const end = (own, other) => {
    const take = () => until(() => own.length > 0).then(() => own.shift());
    return {
      receive: take,
      receiveBytes: take,
      async send(value) {
        if (value.kind === "ask") seen.rounds++;
        other.push(value);
      },
      async sendBytes(bytes) {
        seen.bundle = bytes;
        other.push(bytes);
      },
    };
  };
  const sending = sendCommits(end(inboxes[0], inboxes[1]), from, heads, limit).catch((error) => {
    inboxes[1].push({ kind: "nothing" });
    throw error;
  });
  const [sent, received] = await Promise.allSettled([sending, receiveCommits(end(inboxes[1], inboxes[0]), to, heads)]);
  for (const { reason } of [sent, received]) if (reason) throw reason;
  return seen;
}

/** How many objects a bundle holds, by its pack's header. */
const objectsIn = (bundle) => bundle.readUInt32BE(bundle.indexOf("\n\nPACK") + 10);

/** Adds this many commits to a branch, each with one file of its own. */
async function grow(box, repo, branch, count, parent = branch) {
  const commits = Array.from({ length: count }, (_, n) => {
    const name = `${basename(repo)}-${branch}-${crypto.randomUUID()}`;
    const from = n === 0 ? `from refs/heads/${parent}^0\n` : "";
    return `commit refs/heads/${branch}\ncommitter T <t@example.com> ${1e9 + n} +0000\ndata 1\nx\n${from}M 644 inline file\ndata ${name.length}\n${name}\n`;
  });
  await box.exec(["git", "fast-import", "--quiet"], { cwd: repo, stdin: commits.join("") });
  return box.git("-C", repo, "rev-parse", branch);
}

async function cloneOf(box, ...flags) {
  const clone = join(box.dir, "clone");
  await box.git("clone", "-q", "--no-local", ...flags, `file://${box.repo}`, clone);
  return clone;
}

test.each([1, 31, 32, 33, 300])("a bundle holds just the %d commits that the other side lacks", async (count) => {
  await using box = await createSandbox();
  await grow(box, box.repo, "main", 400);
  const clone = await cloneOf(box);
  await grow(box, clone, "main", 50);
  const head = await grow(box, box.repo, "main", count);
  const refsOf = (repo) => box.git("-C", repo, "for-each-ref");
  const before = await Promise.all([box.repo, clone].map(refsOf));

  const { bundle, rounds } = await transfer(box.repo, clone, [head]);
  expect(objectsIn(bundle)).toBe(3 * count);
  expect(rounds).toBeLessThanOrEqual(count < 32 ? 1 : 3);
  expect(await box.git("-C", clone, "rev-list", "--count", head)).toBe(String(401 + count));
  expect(await Promise.all([box.repo, clone].map(refsOf))).toEqual(before);
  expect((await transfer(box.repo, clone, [head])).bundle).toBeUndefined();
});

test("several heads, and none, travel too", async () => {
  await using box = await createSandbox();
  const clone = await cloneOf(box);
  const heads = [await grow(box, box.repo, "one", 2, "main"), await grow(box, box.repo, "two", 3, "main")];
  expect(objectsIn((await transfer(box.repo, clone, heads)).bundle)).toBe(15);
  expect(await transfer(box.repo, clone, [])).toEqual({ bundle: undefined, rounds: 0 });
});

test("past the limit, the refusal names it and the remedy", async () => {
  await using box = await createSandbox();
  const clone = await cloneOf(box);
  const head = await box.commit({ "noise.bin": crypto.getRandomValues(new Uint8Array(60_000)) });
  await expect(transfer(box.repo, clone, [head], { ...LIMIT, maxBytes: 2 ** 20 / 20 })).rejects.toMatchObject({
    message: expect.stringContaining("0.05 MB"),
    hint: "push it, or raise [remote] max_bundle_mb",
  });
});

test("a shallow clone receives and sends what follows its history, and is refused where history is missing", async () => {
  await using box = await createSandbox();
  const behind = join(box.dir, "behind");
  await box.git("clone", "-q", "--no-local", box.repo, behind);
  await grow(box, box.repo, "main", 5);
  const shallow = await cloneOf(box, "--depth=1");

  expect(objectsIn((await transfer(box.repo, shallow, [await grow(box, box.repo, "main", 2)])).bundle)).toBe(6);
  const own = await grow(box, shallow, "main", 1);
  expect(objectsIn((await transfer(shallow, box.repo, [own])).bundle)).toBe(3);
  for (const _try of [1, 2])
    await expect(transfer(shallow, behind, [own])).rejects.toMatchObject({
      hint: expect.stringContaining("--unshallow"),
    });
});
