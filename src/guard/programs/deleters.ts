import { asGlob, DEEP } from "../symbols.ts";
import { find } from "./find.ts";
import type { Programs } from "./invocation.ts";
import { hasLong, readOptions } from "./options.ts";

export const DELETERS: Programs = {
  "rm unlink rmdir shred srm": (call) => {
    const options = readOptions(call.args, call.name === "shred" ? "-n -s" : "");
    if (options.has("--help --version")) return;
    if (call.name === "shred") call.writes(options.operands);
    const recursive = options.has("-r -R") || hasLong(call.args, "--recursive");
    const isTreeDeletion = (path: string) => recursive || (call.name !== "rmdir" && (call.bulk || path.includes(DEEP)));
    call.deletes(options.operands.filter(isTreeDeletion));
    call.touches(options.operands);
    return "";
  },
  // These expand quoted globs themselves.
  "rimraf del-cli premove": (call) => call.deletes(readOptions(call.args).operands.map(asGlob)),
  "trash trash-put": (call) => call.touches(readOptions(call.args).operands),
  find,
};
