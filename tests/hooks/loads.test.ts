import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "../../scripts/compile.ts";

/** All that loads with a file, before any of its code can decide that there is nothing to do. */
function loadedWith(entry) {
  const reached = new Set([entry]);
  for (const file of reached) {
    if (!file.endsWith(".ts")) continue;
    const imports = new Bun.Transpiler({ loader: "ts" }).scanImports(readFileSync(join(root, file), "utf8"));
    for (const { path } of imports.filter(({ kind }) => kind === "import-statement")) {
      reached.add(path.startsWith(".") ? relative(root, join(root, dirname(file), path)) : path);
    }
  }
  return [...reached];
}

test.each(["main", "pre-tool-use", "post-tool-use"])(
  "hooks/%s.ts leaves the heavy parts until they are needed",
  (name) => {
    const heavy = ["bun:sqlite", "smol-toml", "unbash", "src/system/decode.ts", "src/config/values.ts"];
    const loaded = loadedWith(`src/hooks/${name}.ts`);
    expect(loaded.length).toBeGreaterThan(3);
    expect(loaded.filter((module) => heavy.includes(module))).toEqual([]);
  },
);
