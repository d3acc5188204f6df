// What installs and builds leave in a project.

/** When one of these changes, at any depth, `setup` runs again. */
export const MANIFESTS = [
  ...["package.json", "*.lock", "*.lockb", "*-lock.*", "*.lock.*", "npm-shrinkwrap.json", "pnpm-workspace.yaml"],
  ...["Cargo.toml", "go.mod", "go.sum", "pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "Pipfile"],
  ...["Gemfile", "composer.json", "pom.xml", "*.gradle", "*.gradle.kts", "mix.exs", "*.csproj", "deno.json"],
  ...[".npmrc", ".yarnrc*", "patches/*", "requirements/*.txt", "*.gemspec", "go.work"],
];

/** Where a worktree has its layer over the user's active virtual environment. */
export const VENV_LAYER = ".hekate-venv";

/** Folders that hold nothing but installed dependencies. */
export const DEPENDENCY_FOLDERS = ["node_modules", ".venv", "venv", VENV_LAYER, "vendor", ".yarn", "deps"];

/** What else an install leaves, which says nothing about the project's sources. */
export const INSTALL_RECORD = /(?:^|\/)(?:\.husky|\.bundle|__pycache__|[^/]+\.egg-info)\//;

/** Build caches that detect their own staleness, so they can be kept from one check to the next. */
export const BUILD_CACHES = ["target", ".gradle", ".turbo", ".nx", ".mypy_cache", ".ruff_cache"];

/** The same, among the dependencies. */
export const DEPENDENCY_CACHES = [".cache", ".vite", ".vite-temp", ".vitest", ".tmp", "__pycache__"];
