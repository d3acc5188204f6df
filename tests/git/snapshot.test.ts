import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { snapshot, snapshotFiles } from "../../src/git/snapshot.ts";
import { checkOut, removeWorktree } from "../../src/git/worktrees.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";

const NOTHING = { links: [], inSubmodules: [] };

/** A repository after the script `before`, and a worktree of it. */
async function createWorktree(before = "true") {
  const box = await createSandbox({ files: { "README.md": "# Sample\n", ".gitignore": "*.log\n" } });
  writeFiles(box.home, {
    ".gitconfig": '[user]\nname = U\nemail = u@example.com\n[protocol "file"]\nallow = always\n',
  });
  const variables = withVariables(box.env);
  const sh = async (script, cwd) => expect(await box.exec(["sh", "-ec", script], { cwd })).toMatchObject({ code: 0 });
  await sh(before, box.repo);
  const base = await box.git("rev-parse", "HEAD");
  const repository = { repo: box.repo, gitDir: join(box.repo, ".git") };
  const worktree = join(box.state, "worktrees", "epic", "epic-work-1");
  await checkOut(repository, worktree, base);

  const describe = async (found, cwd) => {
    const lines = await box.git("-C", cwd, "diff-tree", "-r", "--name-status", base, found.tree);
    return { ...found, changes: lines.replaceAll("\t", " ").split("\n").filter(Boolean) };
  };
  return {
    box,
    repository,
    worktree,
    /** The snapshot after this script has run in the worktree. */
    async after(script, options = {}) {
      await sh(script, worktree);
      return describe(await snapshot(repository, worktree, { base, foreign: [], ...options }), worktree);
    },
    async filesAfter(script) {
      await sh(script, worktree);
      return describe(await snapshotFiles(repository, worktree, base, { base, foreign: [] }), box.repo);
    },
    async [Symbol.asyncDispose]() {
      variables[Symbol.dispose]();
      await box[Symbol.asyncDispose]();
    },
  };
}

// macOS refuses a name that is not UTF-8.
test.skipIf(process.platform === "darwin")("a file's name may be any bytes", async () => {
  await using tree = await createWorktree(String.raw`echo a > "$(printf 'old\351')"; git add -A; git commit -qm Old`);
  const { changes } = await tree.after(String.raw`
    mkdir "$(printf 'd\377')"; git init -q "$(printf 'd\377')"; echo a > "$(printf 'd\377/f\376')"
    echo b > "$(printf 'old\351')"; touch "$(printf 'two\nlines')" '"q\' ' -x ' ':(glob)*' é`);
  expect(changes).toEqual([
    "A  -x ",
    String.raw`A "\"q\\"`,
    "A :(glob)*",
    String.raw`A "d\377/f\376"`,
    String.raw`M "old\351"`,
    String.raw`A "two\nlines"`,
    String.raw`A "\303\251"`,
  ]);
  await removeWorktree(tree.repository, tree.worktree);
  expect(existsSync(tree.worktree)).toBe(false);
});

test("a nested repository is taken in as files, whether it is new, committed, staged or inside another", async () => {
  await using tree = await createWorktree();
  const found = await tree.after(
    `scaffold() { git init -q $1; echo x > $1/app.js; touch $1/debug.log; }
    commit() { git -C $1 add app.js; git -C $1 commit -qm Start; }
    scaffold web; scaffold web/inner; echo dist > web/.gitignore; touch web/dist
    scaffold done; commit done; scaffold staged; commit staged; git add staged
    git init -q empty; scaffold provided; rm README.md; scaffold README.md`,
    { foreign: ["provided/"] },
  );
  expect(found.changes).toEqual([
    "D README.md",
    "A README.md/app.js",
    "A done/app.js",
    "A staged/app.js",
    "A web/.gitignore",
    "A web/app.js",
    "A web/inner/app.js",
  ]);
  expect(found.nested.toSorted()).toEqual(["README.md/", "done/", "empty/", "staged/", "web/", "web/inner/"]);
  expect(found.leftOut).toEqual(NOTHING);
});

test("an edit counts although the index says to skip its file, and a sparse checkout deletes nothing", async () => {
  await using tree = await createWorktree("mkdir far dir; touch a b c far/d dir/e; git add -A; git commit -qm Files");
  const { changes } = await tree.after(`
    git update-index --assume-unchanged a c; git update-index --skip-worktree b far/d
    echo x > a; echo x > b; rm -r c far; mv dir moved; ln -s moved dir`);
  expect(changes).toEqual(["M a", "M b", "D c", "A dir", "D dir/e", "A moved/e"]);
});

test("a file that was never normalised is no change until someone edits it", async () => {
  await using tree = await createWorktree(String.raw`
    printf 'a\r\n' > dos.txt; printf 'a\r\n' > edited.txt; printf 'a\r\nb\n' > mixed.bat; echo '$Id: old $' > id.c
    git add -A; git commit -qm Files
    printf '*.txt text eol=lf\n*.bat text eol=crlf\n*.c ident\n' > .gitattributes
    git add .gitattributes; git commit -qm Attributes`);
  expect((await tree.after("touch -t 203001010000 *")).changes).toEqual([]);
  expect((await tree.after("echo b >> edited.txt; git add -A; git commit -qm All")).changes).toEqual(["M edited.txt"]);
  const renormalised = await tree.after("echo '* text=auto' >> .gitattributes; git add --renormalize .");
  expect(renormalised.changes).toContain("M dos.txt");
});

test("a new link that leads out of the tree is left out and reported", async () => {
  await using tree = await createWorktree("ln -s /opt/sdk sdk; ln -s README.md doc; git add -A; git commit -qm Links");
  const { changes, leftOut } = await tree.after(`
    mkdir sub; ln -s ../README.md sub/good; ln -s missing dangling; ln -s loop loop; ln -s .. sub/top
    ln -s "$PWD/README.md" absolute; ln -s ../../x sub/up; ln -s sub/top/.. through; ln -s .git/config config
    ln -s missing/../../x detour; ln -s sdk/bin bin; ln -sf /etc doc; git add absolute`);
  expect(changes).toEqual(["A dangling", "A loop", "A sub/good", "A sub/top"]);
  expect(leftOut.links.map(({ path }) => path).join(" ")).toBe("absolute bin config detour doc sub/up through");
});

test("a link that the work took in from another tree stays", async () => {
  await using tree = await createWorktree();
  await tree.box.exec(["ln", "-s", "/opt/sdk", "sdk"]);
  const theirs = await tree.box.commit({});
  const found = await tree.after("ln -s /opt/sdk sdk", { inherited: [theirs] });
  expect(found).toMatchObject({ changes: ["A sdk"], leftOut: NOTHING });
});

test("work inside a submodule is reported, and a move to a commit of its remote is a change", async () => {
  await using tree = await createWorktree(`
    git clone -q . ../lib; git submodule -q add "$PWD/../lib" lib; git config -f .gitmodules submodule.lib.ignore all
    git add -A; git commit -qm Library; git -C ../lib commit -q --allow-empty -m Newer`);
  const reports = async (script, inSubmodules) =>
    expect(await tree.after(script)).toMatchObject({ changes: [], leftOut: { inSubmodules } });
  await reports("touch lib/build.log", []);
  await reports("echo x > lib/README.md; touch lib/new", ["lib/README.md", "lib/new"]);
  await reports("git -C lib add -A; git -C lib commit -qm Mine", ["lib"]);

  const moved = await tree.after("git -C lib checkout -q origin/main");
  expect(moved.leftOut).toEqual(NOTHING);
  expect(await tree.box.git("-C", tree.worktree, "rev-parse", `${moved.tree}:lib`)).toBe(
    await tree.box.git("-C", "../lib", "rev-parse", "HEAD"),
  );
  await reports("rm -r lib; mkdir lib; touch lib/unseen", ["lib/unseen"]);
});

test("the files of a worktree are saved without its git state, and count as deleted only while it has any", async () => {
  await using tree = await createWorktree("touch kept.log; git add -f kept.log; git commit -qm Log");
  const edits = "echo x > kept.log; touch new other.log; rm README.md; rm -rf .git";
  expect((await tree.filesAfter(`${edits}; mkdir .git`)).changes).toEqual(["D README.md", "M kept.log", "A new"]);
  expect((await tree.filesAfter("rmdir .git")).changes).toEqual(["M kept.log", "A new"]);
});
