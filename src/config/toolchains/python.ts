// Python projects: uv, Poetry, or a virtual environment that pip fills.

import { basename } from "node:path";
import * as v from "valibot";
import { orUndefined } from "../../system/errors.ts";
import type { Commands, Folder, Toolchain } from "./types.ts";
import { lints, tests } from "./types.ts";
import { isUnfitForCheck } from "./unsafe.ts";

const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini"];
const REQUIREMENTS = [
  "requirements-dev.txt",
  "requirements_dev.txt",
  "dev-requirements.txt",
  "requirements-test.txt",
  "test-requirements.txt",
  "requirements/dev.txt",
  "requirements/tests.txt",
  "tests/requirements.txt",
  "requirements.txt",
];

const tableOfLists = v.fallback(v.record(v.string(), v.unknown()), {});
const pyprojectSchema = v.fallback(
  v.object({
    project: v.optional(v.object({ "optional-dependencies": tableOfLists })),
    "dependency-groups": tableOfLists,
  }),
  { "dependency-groups": {} },
);

const isWorkspace = (folder: Folder | undefined) =>
  folder?.text("pyproject.toml").includes("[tool.uv.workspace]") === true;

/** Where pyproject.toml declares pytest: in a dependency group, or else in an extra. */
function testDependencies(folder: Folder) {
  const { project, "dependency-groups": groups } = v.parse(
    pyprojectSchema,
    orUndefined(() => Bun.TOML.parse(folder.text("pyproject.toml"))),
  );
  const holder = (lists: Record<string, unknown>) =>
    Object.keys(lists).find((name) => /^[\w-]+$/.test(name) && /"pytest/.test(JSON.stringify(lists[name])));
  const group = holder(groups);
  return {
    group,
    hasDevGroup: "dev" in groups,
    extra: group ? undefined : holder(project?.["optional-dependencies"] ?? {}),
  };
}

function hasTests(folder: Folder): boolean {
  const isConfigured = SETTINGS.some((name) => folder.text(name).includes("pytest"));
  const isProject = folder.find("{pyproject.toml,setup.py,requirements*.txt}");
  return Boolean(
    isConfigured || folder.find("{pytest.ini,conftest.py,test_*.py}") || (isProject && folder.find("{test,tests}/**")),
  );
}

/** The linters and type checkers that the project has settings for. */
function configuredLinters(folder: Folder): string[] {
  const settings = SETTINGS.map(folder.text).join("\n");
  const uses = (tool: string, files: string) =>
    new RegExp(`^\\[(?:tool\\.)?${tool}\\b`, "m").test(settings) || folder.find(files);
  const mypyHasFiles = /^\[(?:tool\.)?mypy\][^[]*^(?:files|packages) *=/m.test(
    `${settings}\n${folder.text("mypy.ini")}`,
  );
  return [
    uses("ruff", "{,.}ruff.toml") && "ruff check",
    (folder.ciMentions("ruff-format") || folder.ciMentions("ruff format")) && "ruff format --check",
    uses("flake8", ".flake8") && "flake8 --extend-exclude .venv",
    uses("mypy", "{,.}mypy.ini") && (mypyHasFiles ? "mypy" : "mypy ."),
    uses("pyright", "pyrightconfig.json") && "pyright",
  ].filter((command) => typeof command === "string");
}

const LINTER =
  /^(?:(?:uv|poetry) run (?:--\S+ )*|python3? -m )?((?:ruff|mypy|pyright|flake8|pylint|black|isort|codespell|cog|ty check)\b.*)/;

function environmentOf(folder: Folder): Pick<Commands, "setup" | "lock"> & { prefix: string } {
  const { group, hasDevGroup, extra } = testDependencies(folder);
  if (isWorkspace(folder.parent) && !folder.find("uv.lock")) return { prefix: "uv run " };
  if (folder.find("uv.lock")) {
    const more = [
      isWorkspace(folder) && "--all-packages",
      group && !hasDevGroup && `--group ${group}`,
      extra && `--extra ${extra}`,
    ];
    return {
      setup: ["uv sync --frozen", ...more].filter(Boolean).join(" "),
      prefix: "uv run ",
      lock: { path: "uv.lock", run: "uv lock" },
    };
  }
  if (folder.find("poetry.lock") || folder.text("pyproject.toml").includes("[tool.poetry]"))
    return { setup: "poetry install", prefix: "poetry run ", lock: { path: "poetry.lock", run: "poetry lock" } };

  const files = REQUIREMENTS.filter((name) => folder.find(name));
  const listed = files.map(folder.text).join("\n");
  const isPackage = folder.find("setup.py") || /^\[(?:project|build-system)\]/m.test(folder.text("pyproject.toml"));
  const wanted = [
    ...files.map((name) => `-r ${name}`),
    isPackage && !/^(?:-e )?\.(?:\[|$)/m.test(listed) && (extra ? `-e '.[${extra}]'` : "-e ."),
    group && `--group ${group}`,
  ].filter(Boolean);
  if (wanted.length === 0) return { prefix: "python3 -m " };
  if (!group && !extra && !listed.includes("pytest") && hasTests(folder)) wanted.push("pytest");
  // pip has known dependency groups since 25.1.
  const upgrade = group ? ".venv/bin/pip install -U pip && " : "";
  return {
    setup: `python3 -m venv .venv && ${upgrade}.venv/bin/pip install ${wanted.join(" ")}`,
    prefix: ".venv/bin/python -m ",
  };
}

function commands(folder: Folder): Commands {
  const { prefix, ...environment } = environmentOf(folder);
  const inCi = folder.ci.flatMap((line) => LINTER.exec(line)?.[1] ?? []).filter((line) => !isUnfitForCheck(line));
  const programOf = (line: string) => /^ruff \w+|^\S+/.exec(line)?.[0];
  const linters = [
    ...inCi,
    ...configuredLinters(folder).filter((line) => !inCi.map(programOf).includes(programOf(line))),
  ];
  const usesUv = folder.find("uv.lock") !== undefined;
  const test =
    folder.find("manage.py") && !SETTINGS.some((name) => folder.text(name).includes("pytest"))
      ? `${prefix.replace(/-m $/, "").replace(/run $/, "run python ")}manage.py test`
      : hasTests(folder) && `${prefix}pytest`;
  return {
    ...environment,
    steps: [
      ...lints(...[...new Set(linters)].map((line) => prefix.replace(/python3? -m $/, "") + line)),
      ...tests(test),
    ],
    basic: {
      setup: usesUv ? "uv sync --frozen" : undefined,
      test: hasTests(folder) ? (usesUv ? "uv run pytest" : "python3 -m pytest") : undefined,
    },
  };
}

export const PYTHON: Toolchain = {
  name: "Python",
  markers: "{pyproject.toml,setup.py,setup.cfg,tox.ini,requirements*.txt,uv.lock,pytest.ini,conftest.py,test_*.py}",
  reads: [...SETTINGS, "mypy.ini", ...REQUIREMENTS.map((path) => basename(path))],
  tools: /\b(?:pytest|python3?|uv|poetry|tox|nox)\b/,
  isCoveredByParent: (folder, parent) =>
    hasTests(parent) && !(folder.find("{pyproject.toml,setup.py}") && hasTests(folder)),
  commands,
};
