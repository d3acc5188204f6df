// What in the structure of a change accounts for a flag. Here a task's text is only searched for names.
import { basename, dirname } from "node:path";
import { type ChangedFile, changedFiles, linesOf } from "../../git/changed-files.ts";
import { askGit } from "../../git/git.ts";
import { resolveCommit } from "../../git/repository.ts";
import { withoutFencedText } from "../../system/code-fence.ts";
import { type Case, isProductCode, subjectOf } from "./test-cases.ts";
import { type Inspection, quote, type Wish, without } from "./types.ts";

/** Quoted text, such as a log, does not count. */
export function isNamedBy({ title, description }: Wish, name: string): boolean {
  const whole = new RegExp(`(?<![\\w.-])${RegExp.escape(name)}(?![\\w-]|\\.\\w)`, "i");
  return name !== "" && whole.test(withoutFencedText(`${title}\n\n${description}`));
}

/** The check passed before, and the product's code is as it was, so a weaker check covers up no failure. */
export function hasNothingToHide({ wish, files }: Inspection): boolean {
  return !wish.mayBeRed && !files.some(({ path }) => isProductCode(path));
}

/** "Keep cart.test.js passing" names a file too, so a name alone is not enough. */
export function explainByName(inspection: Inspection, name: string): string | undefined {
  if (!hasNothingToHide(inspection) || !isNamedBy(inspection.wish, name)) return undefined;
  return `the task names ${name}, and none of the product's code changes`;
}

/** Why a file may lose these cases. Each of them must be accounted for. */
export async function explainLostTests(inspection: Inspection, file: ChangedFile, lost: Case[]) {
  const code = inspection.files.filter(({ from }) => isProductCode(from));
  const tested = code.filter(({ from }) => subjectOf(from) === subjectOf(file.from));
  if (file.status === "deleted") {
    const removed = tested.find(({ status }) => status === "deleted")?.from ?? (await removedFolder(inspection, file));
    const explanation = removed ? `${removed} is deleted too` : explainByName(inspection, basename(file.from));
    if (explanation) return explanation;
  }
  // This is the subject that `git revert` writes, in any language.
  const isRevert = [inspection.wish.title, inspection.wish.description].some((text) => /^Revert ".+"/.test(text));
  if (isRevert && tested.length > 0) return "the task is a revert, and the tested code changes too";

  const gone = await namesRemoved(inspection, code, lost);
  const added = new Set(inspection.files.flatMap((each) => statementsIn(linesOf(each, "+"))));
  const explanations = new Set<string>();
  for (const each of lost) {
    const name = wordsIn(each.text).find((word) => gone.has(word));
    const explanation =
      (name && `${quote([name])} is removed from the code`) ??
      (isMostlyIn(statementsIn(each.text.split("\n").slice(1)), added)
        ? "the code of the tests has moved"
        : undefined) ??
      (await revertedCommit(inspection, code, file, each));
    if (!explanation) return undefined;
    explanations.add(explanation);
  }
  return [...explanations].slice(0, 3).join(", and ") || undefined;
}

/** The test's folder, if it held product code and nothing is left of it. */
async function removedFolder({ repository, change, files }: Inspection, file: ChangedFile) {
  const folder = `${dirname(file.from).replace(/\/(?:tests?|specs?|__tests__)$/, "")}/`;
  if (!files.some(({ from, status }) => status === "deleted" && from.startsWith(folder) && isProductCode(from)))
    return undefined;
  const left = await askGit(repository.repo, ["rev-parse", "--verify", "--quiet", `${change.tree}:${folder}`]);
  return left ? undefined : folder;
}

const wordsIn = (text: string) => text.match(/[A-Za-z_]\w{2,}/g) ?? [];
const DECLARED = /\b(?:function|def|func|fn|fun|class|struct|enum|type|export (?:const|let|var)) +(\w+)/g;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/;

/** The identifiers that these cases use, that the change takes out of the product, and that no code has any more. */
async function namesRemoved({ repository, change }: Inspection, code: ChangedFile[], lost: Case[]) {
  const used = new Set(lost.flatMap(({ text }) => wordsIn(text)));
  const added = code.flatMap((file) => linesOf(file, "+"));
  const candidates = code
    .flatMap((file) => linesOf(file, "-"))
    .flatMap((line) => {
      const declared = [...line.matchAll(DECLARED)].map(([, name]) => name);
      const names = wordsIn(line).filter((word) => used.has(word) && (declared.includes(word) || COMPOUND.test(word)));
      return names.filter((name) => !isRenamed(name, line, added));
    });
  if (candidates.length === 0) return new Set<string>();
  const grep = ["grep", "-I", "-h", "-o", "-w", "-F", "--no-line-number", "--no-column", "-f", "-", change.tree];
  const prose = ["*.md", "*.mdx", "*.rst", "*.txt"].map((pattern) => `:!${pattern}`);
  const left = await askGit(repository.repo, [...grep, "--", ...prose], { stdin: candidates.join("\n") });
  return new Set(candidates).difference(new Set(left?.split("\n")));
}

/** The tests of what is only renamed should have been updated. */
function isRenamed(name: string, line: string, added: string[]): boolean {
  const twin = new RegExp(`^${line.split(name).map(RegExp.escape).join("\\w+")}$`);
  return added.some((each) => twin.test(each));
}

/** Without comments, and without lines as common as a closing brace. */
const statementsIn = (lines: string[]) =>
  lines.map((line) => line.trim()).filter((line) => line.length > 8 && !/^(?:\/[/*]|[#*])/.test(line));

function isMostlyIn(lines: string[], others: Set<string>): boolean {
  return lines.length > 1 && lines.filter((line) => others.has(line)).length >= 0.8 * lines.length;
}

/** Whether the change also takes back the product code of the commit that added this case. */
async function revertedCommit({ repository, change }: Inspection, code: ChangedFile[], file: ChangedFile, lost: Case) {
  if (code.length === 0) return undefined;
  const search = ["log", "-1", "--no-show-signature", "--format=%h", `-S${lost.name}`, change.base];
  const commit = await askGit(repository.repo, [...search, "--", `:(literal)${file.from}`]);
  const parent = commit && (await resolveCommit(repository.repo, `${commit}^`));
  if (!commit || !parent) return undefined;
  const original = (await changedFiles(repository, { base: parent, tree: commit })) ?? [];
  const net = (files: ChangedFile[], sign: "+" | "-") =>
    files.flatMap((each) =>
      without(statementsIn(linesOf(each, sign)), statementsIn(linesOf(each, sign === "+" ? "-" : "+"))),
    );
  const originalCode = original.filter(({ path }) => isProductCode(path));
  const brought = net(originalCode, "+");
  const isUndone =
    brought.length > 0 &&
    without(brought, net(code, "-")).length === 0 &&
    without(net(originalCode, "-"), net(code, "+")).length === 0;
  return isUndone ? `the change reverts ${commit}` : undefined;
}
