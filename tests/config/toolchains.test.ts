import { expect, test } from "bun:test";
import { detectProjects, isWorthReading } from "../../src/config/toolchains/detect.ts";

function detect(files) {
  const texts = new Map(Object.entries(files).filter(([path]) => isWorthReading(path)));
  return detectProjects({ paths: Object.keys(files), texts });
}

const node = (scripts, lock = "package-lock.json", more = {}) => ({
  "package.json": JSON.stringify({ scripts, ...more }),
  [lock]: "",
});
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const ci = (...lines) => ({
  ".github/workflows/ci.yml": `on: pull_request\njobs:\n  a:\n    steps:\n${lines.map((line) => `      - run: ${line}\n`).join("")}`,
});
const PYTEST = "[project]\nname = 'a'\n[tool.pytest.ini_options]\n";

test.each([
  [node({ test: "jest" }, "yarn.lock"), "yarn install --frozen-lockfile", "yarn test"],
  [node({ test: "echo no test specified && exit 1" }, "a"), "npm install --no-package-lock", ""],
  [
    node({ test: "jest", lint: "eslint --fix .", "lint:check": "eslint .", typecheck: "tsc" }),
    "npm ci",
    "npm run lint:check; npm run typecheck; npm test",
  ],
  [node({ test: "npm run lint && jest", lint: "eslint ." }), "npm ci", "npm test"],
  [
    node({ test: "jest --watch", "test:ci": "jest", lint: "npm run fmt", fmt: "prettier --write ." }),
    "npm ci",
    "npm run test:ci",
  ],
  [node({ build: "vite build", dev: "vite" }), "npm ci", "npm run build"],
  [
    node(
      { test: "vitest", "test:unit": "vitest --project unit", "test:e2e": "vitest --project e2e" },
      "pnpm-lock.yaml",
    ),
    "pnpm install --frozen-lockfile",
    "pnpm run test:unit",
  ],
  [
    node({ test: "bun test", build: "tsc" }, "bun.lock", { main: "dist/a.js" }),
    "bun install --frozen-lockfile",
    "bun run build && bun run test",
  ],
  [
    {
      ...node({ test: "jest", knip: "knip", "test:e2e": "x", release: "x" }),
      ...ci("npm run knip", "npm run test:e2e", "npm run release"),
    },
    "npm ci",
    "npm run knip; npm test",
  ],
  [
    {
      ...node({ test: "npm test --workspace web" }, "package-lock.json", { workspaces: ["*"] }),
      "web/package.json": '{"scripts":{"test":"playwright test","build":"tsc"}}',
    },
    "npm ci",
    "(cd web && npm run build)",
  ],
  [
    {
      "Cargo.toml": "[package]\n[workspace]\n",
      "part/Cargo.toml": "",
      ...ci("cargo fmt", "cargo clippy -- -D warnings"),
    },
    "cargo fetch",
    "cargo clippy -- -D warnings; cargo fmt --all --check; cargo test --workspace",
  ],
  [
    { "go.mod": "", ...inFolder("web", node({ test: "jest" })), ...inFolder("examples/a", node({ test: "jest" })) },
    "go mod download; (cd web && npm ci)",
    "go test ./...; (cd web && npm test)",
  ],
  [
    { "uv.lock": "", "pyproject.toml": `${PYTEST}[tool.mypy]\n[tool.ruff]\n` },
    "uv sync --frozen",
    "uv run ruff check; uv run mypy .; uv run pytest",
  ],
  [
    { "uv.lock": "", "pyproject.toml": "[tool.uv.workspace]\n", "api/pyproject.toml": PYTEST },
    "uv sync --frozen --all-packages",
    "(cd api && uv run pytest)",
  ],
  [{ "poetry.lock": "", "pyproject.toml": PYTEST }, "poetry install", "poetry run pytest"],
  [
    { "pyproject.toml": PYTEST, "requirements-dev.txt": "-e .\npytest\n" },
    "python3 -m venv .venv && .venv/bin/pip install -r requirements-dev.txt",
    ".venv/bin/python -m pytest",
  ],
  [{ "pytest.ini": "" }, "", "python3 -m pytest"],
  [{ "composer.json": "", artisan: "" }, "composer install --no-interaction", "php artisan test"],
  [{ Gemfile: "", ".rspec": "", ".rubocop.yml": "" }, "bundle install", "bundle exec rubocop; bundle exec rspec"],
  [{ "pom.xml": "", "core/pom.xml": "", mvnw: "" }, "", "./mvnw -B verify"],
  [{ "build.gradle.kts": "", gradlew: "" }, "", "./gradlew check"],
  [{ "App.sln": "", "src/App/App.csproj": "" }, "dotnet restore", "dotnet test"],
  [{ "mix.exs": "" }, "mix deps.get", "mix test"],
  [{ "deno.json": "{}", "mod_test.ts": "" }, "", "deno lint; deno test -A"],
  [{ "CMakeLists.txt": "enable_testing()" }, "cmake -B build", "cmake --build build && ctest --test-dir build"],
  [
    { "Cargo.toml": "", "mise.toml": "[tasks.test]\nrun = 'cargo test --all-features'\n" },
    "cargo fetch",
    "mise run test",
  ],
  [
    { "go.mod": "", justfile: "lint:\n  go vet ./...\ntest: db\n  go test ./...\ndb:\n  docker compose up\n" },
    "go mod download",
    "just lint; go test ./...",
  ],
  [{ "Taskfile.yml": "tasks:\n  test:\n    cmds: [./run]\n" }, "", "task test"],
  [{ Makefile: "test := no\ncheck: all\n" }, "", "make check"],
  [{ "README.md": "", "tests/a.txt": "" }, "", ""],
])("%j is set up by %j and checked by %j", (files, setup, check) => {
  const { projects, steps } = detect(files);
  expect(projects.flatMap((project) => project.setup?.run ?? []).join("; ")).toBe(setup);
  expect(steps.map(({ run }) => run).join("; ")).toBe(check);
});

test("only the plainest test at the top is required, and a fuller guess falls back on it", () => {
  const { steps } = detect({
    ...node({ test: "jest", lint: "eslint" }),
    "Cargo.toml": "[workspace]",
    "api/go.mod": "",
  });
  expect(
    steps.map(({ run, optional, paths, fallback }) => [run, optional, paths, fallback.map((each) => each.run)]),
  ).toEqual([
    ["npm run lint", true, [], []],
    ["npm test", false, [], []],
    ["cargo test --workspace", true, [], ["cargo test"]],
    ["(cd api && go test ./...)", true, ["api/**"], []],
  ]);
});
