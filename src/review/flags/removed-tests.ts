import { basename } from "node:path";
import type { ChangedFile } from "../../git/changed-files.ts";
import { count, listSome, oneLine } from "../../system/text.ts";
import { isNamedAsTest, mayHoldTests, TABLE, type Tests, testsIn } from "./test-cases.ts";
import { type Flag, type Inspection, without } from "./types.ts";

const REMOVE = /delete|remove|drop|prune|retire|replace|consolidate|merge|rewrite|deduplicate|get rid of|rip out/;
const SKIP = /skip|disable|quarantine|ignore|xfail|mark|turn off|switch off/;
const TESTS = /\b(?:tests?|specs?|suites?)\b(?![./-]\w)/;

/** Jest, Mocha and Node's own runner run every script in these folders, whatever its name. */
const RUNS_ANY_NAME = /(?:^|\/)(?:__tests__|test)\/.*\.[cm]?[jt]sx?$/;

type TestFile = ChangedFile & { was: Tests; is: Tests; gainedTable: boolean };

/** What a test file is about: "cart" for cart.test.ts, test_cart.py and CartTest.java. */
const subjectOf = (path: string) => basename(path).replace(/^test[_-]|(?:[._-](?:tests?|spec)|Tests?)?\.\w+$/g, "");

/** Tests that a change deletes or switches off. Adding, editing, renaming and moving them is ordinary work. */
export async function flagTests({ files, before, after }: Inspection): Promise<Flag[]> {
  const tested: TestFile[] = [];
  for (const file of files.filter(({ path, from }) => mayHoldTests(path) || mayHoldTests(from))) {
    // A file that is moved out of the test runner's reach counts as deleted.
    const unreachable =
      !mayHoldTests(file.path) ||
      (isNamedAsTest(file.from) && !isNamedAsTest(file.path) && !RUNS_ANY_NAME.test(file.path));
    const [old, now] = await Promise.all([before(file.from), unreachable ? "" : after(file.path)]);
    const tables = (text: string) => text.match(TABLE)?.length ?? 0;
    const status = unreachable ? "deleted" : file.status;
    tested.push({ ...file, status, was: testsIn(old), is: testsIn(now), gainedTable: tables(now) > tables(old) });
  }
  return [...deletions(tested), ...skips(tested)];
}

function deletions(files: TestFile[]): Flag[] {
  const lostBy = (file: TestFile) => without(file.was.names, file.is.names);
  const gainedBy = (file: TestFile) => without(file.is.names, file.was.names);
  const allLost = files.flatMap(lostBy);
  const allGained = files.flatMap(gainedBy);

  return files.flatMap((file) => {
    const subject = subjectOf(file.from);
    const replacements = files.filter(
      (other) => other === file || (other.status === "added" && subjectOf(other.path) === subject),
    );
    const lost = without(lostBy(file), allGained);
    // New names in the same file count as renames of the lost ones.
    const renamed = without(replacements.flatMap(gainedBy), allLost);
    const hasFewerCases = lost.length > renamed.length && !replacements.some(({ gainedTable }) => gainedTable);
    const plainFileGone =
      file.status === "deleted" && isNamedAsTest(file.from) && file.was.names.length === 0 && replacements.length === 1;
    if (!hasFewerCases && !plainFileGone) return [];
    const what = hasFewerCases
      ? `${count(lost.length, "test")} (${quote(lost)}) of ${file.from}`
      : `the test file ${file.from}`;
    // A task that removes some code may remove that code's tests too.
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
  const quoted = texts.map((text) => `\`${oneLine(text, 60)}\``);
  return listSome(quoted, 3);
}
