// A command's output as agents and people get it: the failures first, then an excerpt, then the path to all of it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { paths } from "../config/paths.ts";
import { writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { clip, oneLine } from "../system/text.ts";
import { logEntry } from "../tasks/log.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import { excerpt, failuresIn, listFailures } from "./excerpt.ts";

/** Output up to this length is read at a glance, and is always shown as it is. */
const SHORT = 1000;
/** With the command and the path, this stays within what is shown of one entry of a log. */
const USUAL_LIMIT = 7000;

/** Writes long output to a file among the epic's logs. */
export function keepOutput(epicId: string, result: ScriptResult): ScriptResult {
  if (result.output.length <= SHORT) return result;
  const outputFile = join(paths.logs(epicId), `check-${digest(result.output)}.log`);
  if (!existsSync(outputFile)) writeAtomically(outputFile, result.output);
  return { ...result, outputFile };
}

export function formatOutput({ passed, output, outputFile }: ScriptResult, limit = USUAL_LIMIT): string {
  if (output.length <= SHORT) return output;
  const failures = passed ? "" : listFailures(output, limit / 4);
  const shown = excerpt(output, limit - failures.length);
  const rest = outputFile && shown !== output ? `The whole output is in ${outputFile}` : "";
  return [failures, shown, rest].filter(Boolean).join("\n\n");
}

/** A command and its output, for a log or a prompt. */
export function formatScriptResult(result: ScriptResult, limit = USUAL_LIMIT): string {
  const where = result.ranOn ? `  # on ${result.ranOn}` : "";
  return `$ ${clip(result.command, 500)}${where}\n${formatOutput(result, limit)}`.trimEnd();
}

export function logCheck(log: string, result: ScriptResult): void {
  const text = formatScriptResult(result, result.passed ? 2000 : USUAL_LIMIT);
  logEntry(log, "check", text, text.includes(result.output) ? undefined : result.outputFile);
}

/** A failed command on one line: its first failures, or else the end of its output. */
export function summariseFailure({ command, output }: ScriptResult): string {
  const failures = output.length > 240 ? failuresIn(output).slice(0, 10).join("; ") : "";
  return `${oneLine(command, 80)}: ${oneLine(redact(failures) || output.slice(-240), 240)}`;
}
