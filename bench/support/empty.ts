import { join } from "node:path";
import { compile } from "../../scripts/compile.ts";
import { writeFiles } from "../../tests/support/sandbox.ts";

/** What a hook is measured beside: a compiled Bun program that only reads stdin. */
export function compileEmpty(folder: string): string {
  const outfile = join(folder, "empty");
  writeFiles(folder, { "empty.ts": "await Bun.stdin.bytes();\n" });
  compile({ entry: `${outfile}.ts`, outfile });
  return outfile;
}
