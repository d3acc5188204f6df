import type { Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";

/** What an agent may run: its own tools, and commands that only report. */
const HARMLESS =
  "check shortcuts memory guard help status logs diff agents providers route report stats metrics events schema completions";

export const HEKATE: Programs = {
  hekate: (call) => {
    const options = readOptions(call.args);
    const [command] = options.operands;
    if (command === "_key") {
      const remedy = "Programs that need it fetch it themselves.";
      call.does({ kind: "forbidden", rule: "secrets", what: "prints a provider's key", remedy });
    } else if (command && !isAmong(command, HARMLESS) && !options.has("--help -h")) {
      call.does({ kind: "forbidden", rule: "steer", what: "steers Hekate" });
    }
  },
};
