// A Python virtual environment names the sources that it was installed from, so no two checkouts can share one.

import { existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { VENV_LAYER } from "../config/generated-paths.ts";
import { namesIn, readIfPresent } from "../system/files.ts";

/** Files in which an installer records where a package's sources are. */
const POINTER = /\.(pth|egg-link)$|^_.*editable.*\.py$/;

export const isVenv = (folder: string) => existsSync(join(folder, "pyvenv.cfg"));

/** Relative to the prefix, such as a virtual environment or `~/.local`. */
function sitePackages(prefix: string): string[] {
  const versions = namesIn(join(prefix, "lib")).filter((name) => /^(python|pypy)\d/.test(name));
  return versions.map((version) => join("lib", version, "site-packages"));
}

/** The text of the files in which installers record where a package's sources are. */
export function installRecords(prefix: string): string[] {
  return sitePackages(prefix).flatMap((site) =>
    namesIn(join(prefix, site)).flatMap((name) => {
      const path = join(prefix, site, name);
      if (name.endsWith(".dist-info")) return readIfPresent(join(path, "direct_url.json")) ?? [];
      return POINTER.test(name) ? (readIfPresent(path) ?? []) : [];
    }),
  );
}

/** The virtual environment that is active on this PATH. */
export function activeVenv(searchPath: string): string | undefined {
  const venv = dirname(dirname(Bun.which("python3", { PATH: searchPath }) ?? "/"));
  return isVenv(venv) ? venv : undefined;
}

/**
 * Makes a virtual environment that has the packages and programs of `base`, and keeps what is installed to itself.
 * `redirect` rewrites the pointers of editable installs, so that they lead into the worktree.
 */
export function layerOver(base: string, worktree: string, redirect: (text: string) => string): void {
  const layer = join(worktree, VENV_LAYER);
  if (existsSync(layer)) return;
  mkdirSync(join(layer, "bin"), { recursive: true });
  writeFileSync(join(layer, ".gitignore"), "*\n");
  writeFileSync(join(layer, "pyvenv.cfg"), readFileSync(join(base, "pyvenv.cfg")));
  for (const site of sitePackages(base)) {
    mkdirSync(join(layer, site), { recursive: true });
    // Python reads .pth files in order of name, and the base must come last. It does not read the base's own.
    writeFileSync(join(layer, site, "~base.pth"), `${join(base, site)}\n`);
    for (const name of namesIn(join(base, site)).filter((each) => POINTER.test(each))) {
      const parts = (readIfPresent(join(base, site, name)) ?? "").split(base);
      const text = parts.map(redirect).join(base);
      // Python runs a pointer's imports at once, before it has read the last file.
      const prelude =
        /^import /m.test(text) && name.endsWith(".pth")
          ? `import sys; sys.path.append(${JSON.stringify(join(base, site))})\n`
          : "";
      writeFileSync(join(layer, site, name), prelude + text);
    }
  }
  // Python files are left out, or the project's linters would report on them.
  for (const name of namesIn(join(base, "bin")).filter((each) => !each.endsWith(".py"))) {
    const program = join(base, "bin", name);
    const script = statSync(program, { throwIfNoEntry: false })?.isFile() ? scriptText(program) : undefined;
    if (script === undefined) symlinkSync(program, join(layer, "bin", name));
    else writeFileSync(join(layer, "bin", name), script.split(base).join(layer), { mode: 0o755 });
  }
}

const LARGEST_SCRIPT = 64 * 1024;

function scriptText(program: string): string | undefined {
  const bytes = statSync(program).size <= LARGEST_SCRIPT ? readFileSync(program) : undefined;
  return bytes?.includes(0) === false ? bytes.toString() : undefined;
}
