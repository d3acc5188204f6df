// A project's own targets for just, mise, Task and make.

import type { Folder, Step } from "./types.ts";
import { isUnfitForCheck } from "./unsafe.ts";

type TaskRunner = {
  files: string[];
  command: string;
  /** Matches the start of each target, and captures its name. The target's text runs to the next match. */
  target: RegExp;
};

const RUNNERS: TaskRunner[] = [
  { files: ["justfile", "Justfile", ".justfile"], command: "just", target: /^@?([\w-]+)(?: [^:\n]*)?:(?!=)/gm },
  {
    files: ["mise.toml", ".mise.toml"],
    command: "mise run",
    target: /^\[tasks\."?([\w:-]+)"?\]|^(test|lint|check) *=/gm,
  },
  { files: ["Taskfile.yml", "Taskfile.yaml"], command: "task", target: /^ {2}([\w:-]+):/gm },
  { files: ["Makefile", "makefile", "GNUmakefile"], command: "make", target: /^([\w./-]+) *:(?!=)/gm },
];

export const TASK_FILES = RUNNERS.flatMap(({ files }) => files);

const TESTS = ["test", "tests", "test-unit", "unit-test", "check"];
const LINTS = [
  ["lint"],
  ["fmt-check", "format-check", "check-format", "check-fmt"],
  ["typecheck", "type-check", "mypy"],
];

const CI_LINT = /^(?!check$)[\w:-]*(?:lint|check|vet|types)[\w:-]*$/;

function targetsIn(text: string, { target }: TaskRunner): Map<string, string> {
  const starts = [...text.matchAll(target)];
  return new Map(
    starts.map((match, at) => [
      match[1] ?? match[2] ?? "",
      text.slice(match.index + match[0].length, starts[at + 1]?.index).replace(/^\s*(?:#|\.PHONY).*/gm, ""),
    ]),
  );
}

/** A target's text, with that of every target that it names. */
function expanded(name: string, targets: Map<string, string>): string {
  const reached = new Set([name]);
  for (const each of reached) {
    const [needs = "", ...recipe] = targets.get(each)?.split("\n") ?? [];
    const calls = [needs, ...recipe.filter((line) => /\b(?:make|MAKE|just|task|deps|depends|mise)\b/.test(line))];
    for (const word of calls.join(" ").match(/[\w:.-]+/g) ?? []) if (targets.has(word)) reached.add(word);
  }
  return [...reached].map((each) => targets.get(each)).join("\n");
}

/** The steps of the folder's first task runner that has any. `text` is all that a step runs. */
export function ownTargets(folder: Folder): (Step & { text: string })[] {
  for (const runner of RUNNERS) {
    const targets = targetsIn(runner.files.map(folder.text).join("\n"), runner);
    const isFit = (name: string) => Boolean(targets.get(name)?.trim()) && !isUnfitForCheck(expanded(name, targets));
    const step = (kind: Step["kind"], name: string | undefined) =>
      name ? [{ kind, run: `${runner.command} ${name}`, text: expanded(name, targets) }] : [];
    const inCi = folder.ci.flatMap((line) =>
      line.startsWith(`${runner.command} `) ? line.slice(runner.command.length + 1) : [],
    );
    // mise's tasks may also be files of their own.
    const isCiLint = (name: string) => CI_LINT.test(name) && (isFit(name) || (name === "lint" && !targets.has(name)));
    const linters = new Set([...LINTS.flatMap((names) => names.find(isFit) ?? []), ...inCi.filter(isCiLint)]);
    const steps = [...[...linters].flatMap((name) => step("lint", name)), ...step("test", TESTS.find(isFit))];
    if (steps.length > 0) return steps;
  }
  return [];
}

/** What Hekate falls back on in a repository whose languages give no test. */
export function basicMakeTarget(folder: Folder): string | undefined {
  const makefile = folder.text("Makefile") || folder.text("makefile");
  const target = ["test", "check"].find((name) => new RegExp(`^${name}\\s*:(?!=)`, "m").test(makefile));
  return target && `make ${target}`;
}
