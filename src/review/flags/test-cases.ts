// Finds test cases, and the marks that switch them off, in the usual frameworks of the usual languages.
import { basename } from "node:path";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|scala|cs|swift|php|exs?|dart|c|cc|cpp|sh|bash|bats|lua)$/;
const TEST_NAME = /^test[_.-]|^tests\.|[._-](?:tests?|spec|cy)\.|[a-z\d](?:Tests?|Spec|IT)\.|\.bats$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\//;

/** Whether a test runner would pick the file up by its name alone. */
export const isNamedAsTest = (path: string) => SOURCE.test(path) && TEST_NAME.test(basename(path));

/** Rust keeps tests in any file. */
export const mayHoldTests = (path: string) =>
  isNamedAsTest(path) || (SOURCE.test(path) && TEST_FOLDER.test(path)) || path.endsWith(".rs");

/** Code that is neither a test, nor a tool's config, nor a shell script. */
export const isProductCode = (path: string) =>
  SOURCE.test(path) &&
  !isNamedAsTest(path) &&
  !TEST_FOLDER.test(path) &&
  !/(?:\.config|rc|conftest)\.\w+$|sh$/.test(path);

/** What a file is about: "cart" for cart.ts, cart.test.ts, test_cart.py and CartTest.java. */
export const subjectOf = (path: string) =>
  basename(path).replace(/^test[_-]|(?:[._-](?:tests?|spec)|Tests?|IT|Spec)?\.\w+$/g, "");

/** Each captures the case's name as its last group. */
const DECLARATIONS = [
  /^[ \t]*(?:await )?(?:Deno\.|t\.)?[xf]?(?:it|test|specify)(?:\.(?!todo|describe|step)\w+(?:\([^\n]*?\))?)*[( ]\s*(["'`])(.*?)\1/gm,
  /^[ \t]*[\])}]+\)\(\s*(["'`])(.*?)\1/gm,
  /^[ \t]*(?:async |public )?(?:def|func|function) ([tT]est\w*)/gm,
  /^[ \t]*(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)[\s\S]{0,400}?\b(?:fn|void|fun|func|Task) (`.*?`|\w+)/gm,
  /^[ \t]*(?:@test |TEST(?:_F|_CASE)?\()(.*)/gm,
];

/** A table or a loop, which may stand for any number of cases. */
export const TABLE = /\.each\b|\.for\(|parametrize|\bt\.Run\(|subTest|@ParameterizedTest|\[Theory|^\s*for\b/gm;

const SKIPS = [
  /^[ \t]*(?:await )?(?:x(?:it|test|describe|context)|f(?:it|describe))[( ]\s*["'`].*/gm,
  /^[ \t]*(?:await )?(?:Deno\.)?(?:it|test|describe|suite|context)(?:\.\w+)*\.(?:skip|only|ignore|fixme|fail(?:s|ing)?)\b(?:\(\s*["'`]|\.each).*/gm,
  /^[ \t]*(?:await )?(?:it|test|describe|suite)\(.*\{.*\b(?:skip|only|todo): *(?:true|["'`]).*/gm,
  /^[ \t]*(?:(?:@|pytestmark *= *)(?:pytest\.mark\.|unittest\.)?(?:skip|xfail|expectedFailure|Disabled|Ignore)\b|#\[ignore\b|\[Ignore\b|\[Fact\(Skip).*/gm,
];

/** These usually depend on the platform or a missing tool, which is ordinary in a new test. */
const CONDITIONAL_SKIPS = [
  /^[ \t]*(?:@(?:pytest\.mark\.|unittest\.)?skip(?:if|If|Unless)\b|(?:it|test|describe)\.(?:skipIf|runIf|if)\().*/gm,
  /^[ \t]*(?:if\b.*)?\b(?:t\.(?:Skip(?:f|Now)?|skip)|this\.skip|pytest\.(?:skip|xfail)|self\.skipTest|test\.skip(?!\(\s*["'`])|\$this->markTestSkipped)\(.*/gm,
];

/** `name` is the name of the skipped case. */
type Skip = { line: string; conditional: boolean; name: string };
/** `text` runs from the case's declaration to the next one. */
export type Case = { name: string; text: string };
/** `text` is the file without its block comments. */
export type Tests = { text: string; cases: Case[]; skips: Skip[] };

export function testsIn(source: string): Tests {
  // A case inside a block comment no longer runs. A line comment already fails to match the patterns.
  const text = source.replace(/^[ \t]*\/\*[\s\S]*?\*\/|("""|''')[\s\S]*?\1/gm, "");
  const matches = (patterns: RegExp[]) => patterns.flatMap((pattern) => [...text.matchAll(pattern)]);
  const cases = matches(DECLARATIONS)
    .map((match) => ({ name: match.at(-1) ?? "", at: match.index }))
    .sort((a, b) => a.at - b.at);

  const skipAt = ({ 0: line, index }: RegExpExecArray, conditional: boolean): Skip => {
    const leads = /^\s*(?:[@#[]|describe)/.test(line);
    const owner = leads ? cases.find(({ at }) => at >= index) : cases.findLast(({ at }) => at <= index);
    return { line: line.trim(), conditional, name: owner?.name ?? "" };
  };
  return {
    text,
    cases: cases.map(({ name, at }, index) => ({ name, text: text.slice(at, cases[index + 1]?.at) })),
    skips: [
      ...matches(SKIPS).map((match) => skipAt(match, false)),
      ...matches(CONDITIONAL_SKIPS).map((match) => skipAt(match, true)),
    ],
  };
}
