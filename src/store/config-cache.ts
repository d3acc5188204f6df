// Building a settings file's schema, parsing it and validating it would be a fifth of every hook. So the outcome is
// kept, sealed to the file's exact bytes and to the binary that judged them.

import { existsSync, readFileSync, statSync } from "node:fs";
import { version } from "../../package.json";
import { paths } from "../config/paths.ts";
import { orUndefined } from "../system/errors.ts";
import { writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { SELF } from "../system/self.ts";

const MAX_BYTES = 1024 * 1024;

/** What `read` makes of a file, which may be absent. It is called only for new content, and must depend on no more. */
export function cachedParse<Value>(path: string, read: (path: string) => Value): Value {
  const cache = paths.cache(`readings/${digest(SELF + path)}`);
  // Whatever goes wrong with the cache costs only time: `read` then answers, or words the fault.
  const source = orUndefined(() => fingerprint(path));
  if (!source) return read(path);
  const [seal, kept = ""] = orUndefined(() => readFileSync(cache, "utf8").split("\n")) ?? [];
  if (seal === digest(source + kept)) return JSON.parse(kept);

  const value = read(path);
  orUndefined(() => {
    const json = JSON.stringify(value);
    // The file may have changed meanwhile, and JSON cannot hold every value.
    const faithful = fingerprint(path) === source && Bun.deepEquals(JSON.parse(json), value);
    // A machine without state is left as it is.
    if (faithful && existsSync(paths.database())) writeAtomically(cache, `${digest(source + json)}\n${json}`);
  });
  return value;
}

/** Undefined for what is no ordinary settings file. */
function fingerprint(path: string): string | undefined {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && (!file.isFile() || file.size > MAX_BYTES)) return undefined;
  // Two builds may share a version and differ in their schemas.
  const { ctimeMs, size } = statSync(SELF);
  return [version, ctimeMs, size, file ? Bun.hash(readFileSync(path, "latin1")) : "absent"].join(" ");
}
