import { LogLevels } from "consola/core";
import { version } from "../../package.json";
import { isCorruptionError } from "../store/corruption.ts";
import { environment } from "../system/environment.ts";
import { codeOf, EXIT, type ExitCode, HekateError, messageOf } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { COMMANDS } from "./commands.ts";
import { helpFor, overview } from "./help.ts";
import { suspendBetweenTransactions } from "./interrupt.ts";
import { narrate, print } from "./output.ts";
import { everyValue, parse } from "./parse.ts";
import { unknownCommand } from "./unknown-command.ts";

/** These leave even a corrupt database where it is. */
const READ_ONLY = ["dashboard", "doctor", "metrics", "statusline"];

export async function cliMain(words: string[]): Promise<never> {
  // A reader may close the pipe early, as in `hekate logs … | head`.
  process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? EXIT.done : EXIT.failed));
  process.stderr.on("error", () => {});
  // An error in a callback or a timer would otherwise print Bun's own stack trace.
  for (const event of ["uncaughtException", "unhandledRejection"])
    process.on(event, (error) => process.exit(fail(error)));
  suspendBetweenTransactions();
  if (environment().debug) narrate.level = LogLevels.debug;
  const code = await dispatch(words).catch(fail);
  // Only `end` waits until a pipe has taken everything; an exit before that cuts the answer short.
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise<void>((done) => stream.end(done))));
  process.exit(code ?? EXIT.done);
}

async function dispatch([name = "help", ...words]: string[]): Promise<ExitCode | undefined> {
  if (["version", "--version", "-v", "-V"].includes(name)) return void print(version);
  if (["help", "--help", "-h"].includes(name)) {
    return words[0] && !/^(-|help$)/.test(words[0]) ? dispatch([words[0], "--help"]) : void print(await overview());
  }
  const hidden = /^_[a-z]/.test(name) && (await import("./hidden.ts")).HIDDEN[name];
  if (hidden) return void (await hidden(words));
  const load = COMMANDS.get(name);
  if (!load) throw unknownCommand(name, words);

  const command = await load();
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  if (flags.includes("--help") || flags.includes("-h")) return void print(helpFor(name, command));
  const args = parse(name, words, command.args);
  const { commandContext } = await import("./context.ts");
  const run = async () =>
    (await command.run(args, commandContext(), (flag) => everyValue(flag, name, words, command.args))) ?? undefined;
  if (READ_ONLY.includes(name) || args["dry-run"]) return run();
  // Any query can find the database corrupt. It is then moved aside, and the command runs again.
  return run().catch(async (error) => {
    if (!isCorruptionError(error)) throw error;
    const warning = await (await import("../recovery/corrupt-database.ts")).recoverFromCorruptDatabase();
    if (warning) narrate.warn(warning);
    return run();
  });
}

function fail(error: unknown): ExitCode {
  const known = error instanceof HekateError;
  narrate.error(redact(messageOf(error)));
  if (known && error.hint) narrate.log(`hint: ${error.hint}`);
  if (error instanceof Error) narrate.debug(redact(error.stack ?? ""));
  if (!known && !environment().debug) narrate.log("hint: run it again with HEKATE_DEBUG=1 to see where it happened");
  return known ? error.exitCode : EXIT.failed;
}
