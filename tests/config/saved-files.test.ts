import { afterAll, describe, expect, test } from "bun:test";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { recipeFileSchema } from "../../src/config/project.ts";
import { configSchema } from "../../src/config/schema.ts";
import { readToml } from "../../src/config/toml.ts";
import { readPlanFile } from "../../src/planning/plan-file.ts";
import { HekateError } from "../../src/system/errors.ts";

const dir = mkdtempSync(join(tmpdir(), "hekate-files-"));
afterAll(() => rmSync(dir, { recursive: true }));

const READERS = {
  "config.toml": (path) => readToml(path, configSchema),
  ".hekate.toml": (path) => readToml(path, recipeFileSchema),
  "plan.json": readPlanFile,
  "plan.yaml": readPlanFile,
};

function read(name, content) {
  writeFileSync(join(dir, name), content);
  return READERS[name](join(dir, name));
}

/** The message of the refusal, from the file's name on. */
function refusal(name, content) {
  try {
    read(name, content);
  } catch (error) {
    if (!(error instanceof HekateError) || error.exitCode !== 2 || !error.hint) throw error;
    return error.message.replace(`${dir}/`, "");
  }
  return "it was accepted";
}

const SAMPLES = {
  "config.toml":
    '# Café\n[providers.glm]\nbase_url = "http://127.0.0.1:1/api"\nslots = 7\ncomplexity = [\n  5,\n  7,\n]\n',
  ".hekate.toml": 'check = """\necho é\nmake\n"""\n[[checks]]\nrun = "lint"\n',
  "plan.json": '{\n"tasks": [\n{ "description": "Café", "complexity": 7, "provider": "glm" }\n]\n}\n',
  "plan.yaml": "tasks:\n  - description: |\n      Café\n      two\n    complexity: 7\n    provider: glm\n",
};

const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVINGS = {
  "a byte-order mark": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "UTF-16 from Notepad": (text) => utf16(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
  "UTF-16, big-endian": (text) => utf16(`\uFEFF${text}`).swap16(),
  "blank lines": (text) => `\n \n${text}\n\n`,
  "no final newline": (text) => text.trimEnd(),
  "numbers in quotes": (text) => text.replace(/ 7\b/g, ' "7"'),
  "a provider in capitals": (text) => text.replace("glm", "GLM"),
  "a trailing slash": (text) => text.replace("/api", "/api/"),
};

describe.each(Object.entries(SAMPLES))("%s", (name, text) => {
  test("reads the same however it was saved", () => {
    const expected = read(name, text);
    for (const [how, save] of Object.entries(SAVINGS))
      expect({ how, ...read(name, save(text)) }).toEqual({ how, ...expected });
  });

  test("is refused with the cause when it was pasted with its fence or with no-break spaces", () => {
    const hinting = (words) => expect.objectContaining({ hint: expect.stringContaining(words) });
    expect(() => read(name, `\`\`\`\n${text}\`\`\`\n`)).toThrow(hinting("Markdown fence"));
    if (name !== "plan.yaml")
      expect(() => read(name, text.replace(/([=:]) /, "$1\u00A0"))).toThrow(hinting("no-break"));
  });

  test("is read or clearly refused whatever is done to it", () => {
    const piece = fc.oneof(
      fc.constantFrom(..."[]{}\"'=:,#&*!|>-.\\\n\t\0", "[[", '"""', "__proto__", "constructor", "1e999"),
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    const cuts = fc.array(fc.tuple(fc.nat(text.length), fc.nat(8), piece), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(cuts, (edits) => {
        const mangled = edits.reduce(
          (rest, [at, length, put]) => rest.slice(0, at) + put + rest.slice(at + length),
          text,
        );
        expect(refusal(name, mangled)).toMatch(
          /^it was accepted$|^(config\.toml|\.hekate\.toml|plan\.json|plan\.yaml)\b/,
        );
      }),
      { seed: 64, numRuns: 400 },
    );
  });
});

const task = '{ "description": "d", "complexity": 1 }';

test.each([
  ["config.toml", "[providers.glm]\n[providers.GLM]\n", "2: the key providers.glm is given twice"],
  ["config.toml", "[agents]\nstall = 10\n", "2: agents.stall must be a time with its unit"],
  ["config.toml", '[agents]\nbudget = "1,5"\n', '2: agents.budget must be a number, not "1,5"'],
  ["config.toml", "[agents]\nbudget = nan\n", "2: agents.budget must be a number"],
  [
    "config.toml",
    '[providers.glm]\n[agents]\nclaude = "c"\n[planner]\nmodel = "m"\n[providers.claude]\nmodel = ""',
    "7: providers.claude.model must hold",
  ],
  ["config.toml", '[[providers]]\nmodel = "m"\n', "1: providers must be a table of keys and values, not a list"],
  [
    "config.toml",
    "[providers.glm]\ncomplexity = [1, 2, 3]\n",
    "2: providers.glm.complexity[2] must be the lowest and the highest",
  ],
  [
    ".hekate.toml",
    '[[checks]]\nrun = "a"\n[[checks]]\nrun = "b"\ntimeuot = "1m"\n',
    "5: unknown key checks[1].timeuot",
  ],
  [".hekate.toml", Buffer.from('\ncheck = "echo é"\n', "latin1"), "2: this is not UTF-8 or UTF-16 text"],
  ["config.toml", utf16("[agents]\n"), "1: this is not UTF-8 or UTF-16 text"],
  ["config.toml", "[agents]\nstall = 1979-02-30\n", " agents.stall must be a time with its unit"],
  ["plan.json", `{ "tasks": [${task}],\n"tasks": [] }`, "2: the key tasks is given twice"],
  ["plan.json", `[${task}]`, "1: the document must be a table of keys and values, not a list"],
  ["plan.yaml", "tasks:\n- description: a\n  description: b\n", "3: the key description is given twice"],
  ["plan.yaml", `tasks: [${task}]\n---\ntasks: []\n`, "2: a second document starts here"],
  ["plan.yaml", "tasks:\n- files: *.ts\n", "2: *.ts refers to no anchor"],
])("what is ambiguous in %s gets its line and cause: %j", (name, content, cause) => {
  expect(refusal(name, content)).toStartWith(`${name}:${cause}`);
});

test("a key that was pasted in place of its variable's name is not repeated", () => {
  expect(refusal("config.toml", '[providers.glm]\nkey_env = "12-dummy"\n')).toEndWith(
    "key_env must be the name of a variable",
  );
});

test("a replacement character that is really in the file is kept", () => {
  expect(read(".hekate.toml", 'check = "echo \uFFFD"').check).toBe("echo \uFFFD");
});

test("an id that looks like a number stays as it was typed", () => {
  const tasks = ["1.1", "1.10"].map((id) => `{ "id": ${id}, "description": "d", "complexity": 2.0 }`);
  for (const name of ["plan.json", "plan.yaml"]) {
    expect(read(name, `{ "tasks": [${tasks}] }`).tasks).toMatchObject([{ id: "1.1", complexity: 2 }, { id: "1.10" }]);
  }
});

test("past the limits a file is refused, and at them it is read", () => {
  const plan = (length) => `{ "tasks": [${Array(length).fill(task)}] }`;
  expect(read("plan.json", plan(5000)).tasks).toHaveLength(5000);
  expect(refusal("plan.json", plan(5001))).toContain("must hold at most 5000 tasks, not 5001");
  expect(refusal("plan.json", plan(1).padEnd(16 * 1024 * 1024 + 1))).toContain("larger than 16 MB");

  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  for (const name of ["plan.json", "plan.yaml"]) {
    expect(refusal(name, nested(64))).not.toContain("nested");
    for (const depth of [65, 500_000])
      expect(refusal(name, nested(depth))).toBe(`${name}:1: it is nested more than 64 deep`);
  }
  expect(refusal("config.toml", `a = ${nested(500_000)}`)).toBe("config.toml:1: it is nested more than 64 deep");

  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  expect(refusal("plan.yaml", ["a0: &a0 [x]", ...levels].join("\n"))).toContain("its aliases cannot be expanded");
});
