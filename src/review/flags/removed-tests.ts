import { basename } from "node:path";
import type { ChangedFile } from "../../git/changed-files.ts";
import { count, listSome, oneLine } from "../../system/text.ts";
import { isNamedAsTest, mayHoldTests, TABLE, type Tests, testsIn } from "./test-cases.ts";
import { type Flag, type Inspection, without } from "./types.ts";

const REMOVE = /delete|remove|drop|prune|retire|replace|consolidate|merge|rewrite|deduplicate|get rid of|rip out/;
const SKIP = /skip|disable|quarantine|ignore|xfail|mark|turn off|switch off/;
const TESTS = /\b(?:tests?|specs?|suites?)\b(?![./-]\w)/;

/** Jest, Mocha and Node's own runner take every script in these folders, whatever its name. */
const TAKEN_WHOLE = /(?:^|\/)(?:__tests__|test)\/.*\.[cm]?[jt]sx?$/;

type TestFile = ChangedFile & { was: Tests; is: Tests; gainedTable: boolean };

/** What a test file is about: "cart" for cart.test.ts, test_cart.py and CartTest.java. */
const subjectOf = (path: string) => basename(path).replace(/^test[_-]|(?:[._-](?:tests?|spec)|Tests?)?\.\w+$/g, "");

/** Tests that a change deletes or switches off. Adding, editing, renaming and moving them is ordinary work. */
export async function flagTests({ files, before, after }: Inspection): Promise<Flag[]> {
  const tested: TestFile[] = [];
  for (const file of files.filter(({ path, from }) => mayHoldTests(path) || mayHoldTests(from))) {
    // Moved to where no runner looks, a file is as good as deleted.
    const shelved =
      !mayHoldTests(file.path) ||
      (isNamedAsTest(file.from) && !isNamedAsTest(file.path) && !TAKEN_WHOLE.test(file.path));
    const [old, now] = await Promise.all([before(file.from), shelved ? "" : after(file.path)]);
    const tables = (text: string) => text.match(TABLE)?.length ?? 0;
    const status = shelved ? "deleted" : file.status;
    tested.push({ ...file, status, was: testsIn(old), is: testsIn(now), gainedTable: tables(now) > tables(old) });
  }
  return [...deletions(tested), ...skips(tested)];
}

function deletions(files: TestFile[]): Flag[] {
  const lostBy = (file: TestFile) => without(file.was.names, file.is.names);
  const gainedBy = (file: TestFile) => without(file.is.names, file.was.names);
  const [allLost, allGained] = [files.flatMap(lostBy), files.flatMap(gainedBy)];

  return files.flatMap((file) => {
    const subject = subjectOf(file.from);
    const heirs = files.filter(
      (other) => other === file || (other.status === "added" && subjectOf(other.path) === subject),
    );
    const lost = without(lostBy(file), allGained);
    // As many new names in the same file are renamed cases.
    const renamed = without(heirs.flatMap(gainedBy), allLost);
    const thinned = lost.length > renamed.length && !heirs.some(({ gainedTable }) => gainedTable);
    const plainFileGone =
      file.status === "deleted" && isNamedAsTest(file.from) && file.was.names.length === 0 && heirs.length === 1;
    if (!thinned && !plainFileGone) return [];
    const what = thinned
      ? `${count(lost.length, "test")} (${quote(lost)}) of ${file.from}`
      : `the test file ${file.from}`;
    // Tests go with the code that they test, when the task removes that.
    const objects = [TESTS, basename(file.from), ...lost, ...(file.status === "deleted" ? [subject] : [])];
    return { reason: `deletes ${what}`, evidence: lost.join("\n"), askedBy: { verb: REMOVE, objects } };
  });
}

function skips(files: TestFile[]): Flag[] {
  const earlier = files.flatMap(({ was }) => was.skips);
  const existing = new Set(files.flatMap(({ was }) => was.names));
  return files.flatMap(({ path, was, is }) => {
    if (is.skips.length <= was.skips.length && is.skips.every(({ name }) => !existing.has(name))) return [];
    const added = without(is.skips, earlier, ({ name }) => name).filter(
      ({ conditional, name }) => !conditional || existing.has(name),
    );
    const lines = added.map(({ line }) => line);
    const objects = [TESTS, basename(path), ...added.map(({ name }) => name)];
    const reason = `skips tests in ${path} (${quote(lines)})`;
    return added.length > 0 ? { reason, evidence: lines.join("\n"), askedBy: { verb: SKIP, objects } } : [];
  });
}

function quote(texts: string[]): string {
  return listSome(
    texts.map((text) => `\`${oneLine(text, 60)}\``),
    3,
  );
}
