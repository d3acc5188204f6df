import { setEnvironment } from "./system/environment.ts";

setEnvironment(process.env);

// Claude Code starts this binary on every tool call, so each path loads only its own code.
const args = process.argv.slice(2);

if (args[0] === "hook" && args.length === 1) {
  // Nearly all of a hook's code runs once, and compiling it costs more than it saves. A long loop is still compiled.
  Bun.unsafe.setJITPolicy(20);
  const { hookMain } = await import("./hooks/main.ts");
  process.exit(await hookMain());
} else if (args[0] === "statusline" && args.length === 1) {
  const { printStatusline } = await import("./reporting/statusline.ts");
  await printStatusline();
  process.exit(0);
} else {
  const { cliMain } = await import("./cli/main.ts");
  await cliMain(args);
}
