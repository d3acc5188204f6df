// Building a settings file's schema, parsing and validating it would take a fifth of every hook's time. So the result
// is cached, keyed by the file's exact bytes and by the binary that parsed them.

import { existsSync, readFileSync, statSync } from "node:fs";
import { version } from "../../package.json";
import { paths } from "../config/paths.ts";
import { orUndefined } from "../system/errors.ts";
import { writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { SELF } from "../system/self.ts";

const MAX_BYTES = 1024 * 1024;

/** The result of `read` for a file, which may be absent. `read` must depend on nothing but the file's content. */
export function cachedParse<Value>(path: string, read: (path: string) => Value): Value {
  const cache = paths.cache(`readings/${digest(SELF + path)}`);
  // A cache failure costs only time: `read` then returns the value, or reports the error.
  const source = orUndefined(() => fingerprint(path));
  if (!source) return read(path);
  const [checksum, cached = ""] = orUndefined(() => readFileSync(cache, "utf8").split("\n")) ?? [];
  if (checksum === digest(source + cached)) return JSON.parse(cached);

  const value = read(path);
  orUndefined(() => {
    const json = JSON.stringify(value);
    // The file may have changed meanwhile, and JSON cannot hold every value.
    const cacheable = fingerprint(path) === source && Bun.deepEquals(JSON.parse(json), value);
    // Create no state folder on a machine that has none.
    if (cacheable && existsSync(paths.database())) writeAtomically(cache, `${digest(source + json)}\n${json}`);
  });
  return value;
}

/** Undefined for anything but a small regular file or a missing one. */
function fingerprint(path: string): string | undefined {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && (!file.isFile() || file.size > MAX_BYTES)) return undefined;
  // Two builds may share a version and differ in their schemas.
  const { ctimeMs, size } = statSync(SELF);
  return [version, ctimeMs, size, file ? Bun.hash(readFileSync(path, "latin1")) : "absent"].join(" ");
}
