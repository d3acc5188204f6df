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

/** Node's package managers: each one's lock files, and the flags with which `install` updates them. */
const NODE = [
  { tool: "pnpm", locks: ["pnpm-lock.yaml"], relock: "--lockfile-only --no-frozen-lockfile" },
  { tool: "yarn", locks: ["yarn.lock"], relock: "--no-immutable" },
  { tool: "bun", locks: ["bun.lock", "bun.lockb"], relock: "--lockfile-only" },
  { tool: "npm", locks: ["package-lock.json", "npm-shrinkwrap.json"], relock: "--package-lock-only" },
];

const packageSchema = v.object({ scripts: v.object({ test: v.string() }) });

function node({ names, texts }: RootFolder): Toolchain | undefined {
  const manifest = texts["package.json"];
  if (manifest === undefined) return undefined;
  const { success, output } = v.safeParse(packageSchema, parseJson(manifest));
  const hasTests = success && !output.scripts.test.includes("no test specified");
  for (const { tool, locks, relock } of NODE) {
    const path = locks.find((lock) => names.includes(lock));
    const setup = tool === "npm" ? "npm ci" : `${tool} install --frozen-lockfile`;
    // `bun test` would run Bun's own runner and not the script.
    const check = hasTests ? (tool === "bun" ? "bun run test" : `${tool} test`) : undefined;
    if (path) return { setup, check, lock: { path, run: `${tool} install ${relock}` } };
  }
  return { setup: "npm install --no-package-lock", check: hasTests ? "npm test" : undefined };
}

function python({ names, texts }: RootFolder): Toolchain | undefined {
  const configured = ["pyproject.toml", "setup.cfg", "tox.ini"].some((name) => texts[name]?.includes("pytest"));
  const isPython = names.some((name) => /^(pyproject\.toml|setup\.py|requirements.*\.txt)$/.test(name));
  const hasTests =
    configured ||
    names.some((name) => /^(pytest\.ini|conftest\.py|test_.*\.py)$/.test(name) || (isPython && /^tests?$/.test(name)));
  if (!names.includes("uv.lock")) return hasTests ? { check: "python3 -m pytest" } : undefined;
  const lock = { path: "uv.lock", run: "uv lock" };
  return { setup: "uv sync --frozen", check: hasTests ? "uv run pytest" : undefined, lock };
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
  const makefile = texts.Makefile ?? texts.makefile ?? "";
  const target = ["test", "check"].find((name) => new RegExp(`^${name}\\s*:(?!=)`, "m").test(makefile));
  return target ? { check: `make ${target}` } : undefined;
}

/** Every language's toolchain that the project uses, and its Makefile if none of those has a check. */
export function detectToolchains(top: RootFolder): Toolchain[] {
  const languages = [node, cargo, go, python].flatMap((detect) => detect(top) ?? []);
  const fallback = languages.some(({ check }) => check) ? undefined : make(top);
  return fallback ? [...languages, fallback] : languages;
}
