import { basename } from "node:path";
import type { ChangedFile } from "../../git/changed-files.ts";
import { count } from "../../system/text.ts";
import { emptiedAssertions } from "./assertions.ts";
import { explainLostTests } from "./explanations.ts";
import { isNamedAsTest, mayHoldTests, subjectOf, TABLE, type Tests, testsIn } from "./test-cases.ts";
import { type Flag, type Inspection, quote, without } from "./types.ts";

/** Jest, Mocha and Node's own runner run every script in these folders, whatever its name. */
const RUNS_ANY_NAME = /(?:^|\/)(?:__tests__|test)\/.*\.[cm]?[jt]sx?$/;

type TestFile = ChangedFile & { was: Tests; is: Tests; gainedTable: boolean; outOfReach: boolean };

/** Tests that a change deletes, switches off or empties. Adding, editing, renaming and moving them is ordinary work. */
export async function flagTests(inspection: Inspection): Promise<Flag[]> {
  const { files, before, after } = inspection;
  const tested: TestFile[] = [];
  for (const file of files.filter(({ path, from }) => mayHoldTests(path) || mayHoldTests(from))) {
    // A file that is moved out of the test runner's reach counts as deleted.
    const outOfReach =
      !mayHoldTests(file.path) ||
      (isNamedAsTest(file.from) && !isNamedAsTest(file.path) && !RUNS_ANY_NAME.test(file.path));
    const [old, now] = await Promise.all([before(file.from), outOfReach ? "" : after(file.path)]);
    const tables = (text: string) => text.match(TABLE)?.length ?? 0;
    const status = outOfReach ? "deleted" : file.status;
    const gainedTable = tables(now) > tables(old);
    tested.push({ ...file, status, outOfReach, gainedTable, was: testsIn(old), is: testsIn(now) });
  }
  return [...(await deletions(inspection, tested)), ...skips(tested), ...tested.flatMap(emptied)];
}

const nameOf = ({ name }: { name: string }) => name;

async function deletions(inspection: Inspection, files: TestFile[]): Promise<Flag[]> {
  const lostBy = (file: TestFile) => without(file.was.cases, file.is.cases, nameOf);
  const gainedBy = (file: TestFile) => without(file.is.cases, file.was.cases, nameOf);
  const allLost = files.flatMap(lostBy);
  const allGained = files.flatMap(gainedBy);

  const flags: Flag[] = [];
  for (const file of files) {
    const subject = subjectOf(file.from);
    const replacements = files.filter(
      (other) => other === file || (other.status === "added" && subjectOf(other.path) === subject),
    );
    const lost = without(lostBy(file), allGained, nameOf);
    // New names in the same file count as renames of the lost ones.
    const renamed = without(replacements.flatMap(gainedBy), allLost, nameOf);
    const hasFewerCases = lost.length > renamed.length && !replacements.some(({ gainedTable }) => gainedTable);
    const isPlainTest = isNamedAsTest(file.from) && file.was.cases.length === 0 && file.was.text.trim() !== "";
    const plainFileGone = file.status === "deleted" && isPlainTest && replacements.length === 1;
    if (!hasFewerCases && !plainFileGone) continue;
    const names = lost.map(nameOf);
    const what = hasFewerCases
      ? `${count(lost.length, "test")} (${quote(names)}) of ${file.from}`
      : `the test file ${file.from}`;
    const explanation = file.outOfReach ? undefined : await explainLostTests(inspection, file, lost);
    flags.push({
      kind: "deleted",
      path: file.from,
      reason: `deletes ${what}`,
      evidence: names.join("\n"),
      names: [basename(file.from), ...names, ...(file.status === "deleted" ? [subject] : [])],
      explanation,
    });
  }
  return flags;
}

function skips(files: TestFile[]): Flag[] {
  const earlier = files.flatMap(({ was }) => was.skips);
  const existing = new Set(files.flatMap(({ was }) => was.cases.map(nameOf)));
  return files.flatMap(({ path, was, is }) => {
    if (is.skips.length <= was.skips.length && is.skips.every(({ name }) => !existing.has(name))) return [];
    const added = without(is.skips, earlier, nameOf).filter(
      ({ conditional, name }) => !conditional || existing.has(name),
    );
    if (added.length === 0) return [];
    const lines = added.map(({ line }) => line);
    const reason = `skips tests in ${path} (${quote(lines)})`;
    return { kind: "skipped", path, reason, evidence: lines.join("\n"), names: [basename(path), ...added.map(nameOf)] };
  });
}

function emptied({ path, status, was, is }: TestFile): Flag[] {
  // Outside its tests, a Rust file's assertions are the product's.
  const isTest = was.cases.length > 0 || isNamedAsTest(path);
  const lines = status === "changed" && isTest ? emptiedAssertions(was, is) : [];
  const reason = `empties ${count(lines.length, "assertion")} in ${path} (${quote(lines)})`;
  return lines.length > 0 ? [{ kind: "emptied", path, reason, evidence: lines.join("\n") }] : [];
}
