// The usual ways to set up and check a project, detected from its lock files and manifests.
import * as v from "valibot";
import { parseJson } from "../system/files.ts";

/** A repository's top folder: the names in it, and the text of those among `READ_FILES`. */
export type RootFolder = { names: string[]; texts: Record<string, string | undefined> };

export const READ_FILES = ["package.json", "pyproject.toml", "setup.cfg", "tox.ini", "Makefile", "makefile"];

export type Toolchain = {
  setup?: string | undefined;
  check?: string | undefined;
  /** A lock file, and the command that brings it in line with the manifest. */
  lock?: { path: string; run: string } | undefined;
};

const NODE = [
  {
    locks: ["pnpm-lock.yaml"],
    tool: "pnpm",
    setup: "install --frozen-lockfile",
    relock: "install --lockfile-only --no-frozen-lockfile",
  },
  { locks: ["yarn.lock"], tool: "yarn", setup: "install --frozen-lockfile", relock: "install --no-immutable" },
  {
    locks: ["bun.lock", "bun.lockb"],
    tool: "bun",
    setup: "install --frozen-lockfile",
    relock: "install --lockfile-only",
  },
  {
    locks: ["package-lock.json", "npm-shrinkwrap.json"],
    tool: "npm",
    setup: "ci",
    relock: "install --package-lock-only",
  },
];

const packageSchema = v.fallback(v.object({ scripts: v.fallback(v.object({ test: v.optional(v.string()) }), {}) }), {
  scripts: {},
});

function node({ names, texts }: RootFolder): Toolchain | undefined {
  const manifest = texts["package.json"];
  if (manifest === undefined) return undefined;
  const { test } = v.parse(packageSchema, parseJson(manifest)).scripts;
  const hasTests = test !== undefined && !test.includes("no test specified");
  for (const { locks, tool, setup, relock } of NODE) {
    const path = locks.find((lock) => names.includes(lock));
    // `bun test` would run Bun's own runner and not the script.
    const check = hasTests ? (tool === "bun" ? "bun run test" : `${tool} test`) : undefined;
    if (path) return { setup: `${tool} ${setup}`, check, lock: { path, run: `${tool} ${relock}` } };
  }
  return { setup: "npm install --no-package-lock", check: hasTests ? "npm test" : undefined };
}

function python({ names, texts }: RootFolder): Toolchain | undefined {
  const configured = ["pyproject.toml", "setup.cfg", "tox.ini"].some((name) => texts[name]?.includes("pytest"));
  const isPython = names.some((name) => /^(pyproject\.toml|setup\.py|requirements.*\.txt)$/.test(name));
  const hasTests =
    configured ||
    names.some((name) => /^(pytest\.ini|conftest\.py|test_.*\.py)$/.test(name) || (isPython && /^tests?$/.test(name)));
  if (names.includes("uv.lock")) {
    return {
      setup: "uv sync --frozen",
      check: hasTests ? "uv run pytest" : undefined,
      lock: { path: "uv.lock", run: "uv lock" },
    };
  }
  return hasTests ? { check: "python3 -m pytest" } : undefined;
}

function cargo({ names }: RootFolder): Toolchain | undefined {
  const lock = { path: "Cargo.lock", run: "cargo update --workspace" };
  return names.includes("Cargo.toml") ? { setup: "cargo fetch", check: "cargo test", lock } : undefined;
}

function go({ names }: RootFolder): Toolchain | undefined {
  const lock = { path: "go.sum", run: "go mod tidy" };
  return names.includes("go.mod") ? { setup: "go mod download", check: "go test ./...", lock } : undefined;
}

function make({ texts }: RootFolder): Toolchain | undefined {
  const target = ["test", "check"].find((name) =>
    new RegExp(`^${name}\\s*:(?!=)`, "m").test(texts.Makefile ?? texts.makefile ?? ""),
  );
  return target ? { check: `make ${target}` } : undefined;
}

/** Every language's toolchain that the project uses, and its Makefile if none of those has a check. */
export function detectToolchains(top: RootFolder): Toolchain[] {
  const languages = [node, cargo, go, python].flatMap((detect) => detect(top) ?? []);
  const fallback = languages.some(({ check }) => check) ? undefined : make(top);
  return fallback ? [...languages, fallback] : languages;
}

/** When one of these changes, at any depth, `setup` runs again. */
export const MANIFESTS = [
  ...["package.json", "*.lock", "*.lockb", "*-lock.*", "*.lock.*", "npm-shrinkwrap.json", "pnpm-workspace.yaml"],
  ...["Cargo.toml", "go.mod", "go.sum", "pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "Pipfile"],
  ...["Gemfile", "composer.json", "pom.xml", "*.gradle", "*.gradle.kts", "mix.exs", "*.csproj", "deno.json"],
];

/** Folders that hold nothing but installed dependencies. */
export const DEPENDENCY_FOLDERS = ["node_modules", ".venv", "venv", "vendor", ".yarn"];

/** Build caches that detect their own staleness, so they can be kept from one check to the next. */
export const BUILD_CACHES = ["target", ".gradle", ".turbo", ".nx", ".mypy_cache", ".ruff_cache"];
