import type { ConfigFile } from "./config/schema.ts";
import { environment, setEnvironment } from "./system/environment.ts";
import { maskSecretsFrom } from "./system/redact.ts";

const args = process.argv.slice(2);
const isHook = (args[0] === "hook" || args[0] === "_codex-hook") && args.length === 1;

setEnvironment(process.env);
const { variables } = environment();
maskSecretsFrom(() => {
  // `hekate init` and `doctor` switch to a scratch home for a while, and it is the user's secrets that are wanted.
  using _original = setEnvironment(variables);
  const { findSecrets }: typeof import("./config/secrets.ts") = require("./config/secrets.ts");
  const { cachedParse }: typeof import("./store/config-cache.ts") = require("./store/config-cache.ts");
  const read = (path: string): ConfigFile => require("./config/config.ts").readConfigFile(path);
  return findSecrets(isHook ? (path) => cachedParse(path, read) : read);
});

// Claude Code starts this binary on every tool call, so each path loads only its own code.
if (isHook) {
  // Nearly all of a hook's code runs once, and compiling it costs more than it saves. A long loop is still compiled.
  Bun.unsafe.setJITPolicy(20);
  const { hookMain } = await import("./hooks/main.ts");
  process.exit(await hookMain(args[0] === "hook" ? undefined : (await import("./codex/hook.ts")).codexHooks));
} else if (args[0] === "statusline" && args.length === 1) {
  const { printStatusline } = await import("./reporting/statusline.ts");
  await printStatusline();
  process.exit(0);
} else {
  const { cliMain } = await import("./cli/main.ts");
  await cliMain(args);
}
