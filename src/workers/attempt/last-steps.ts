import { readLogLine } from "../../agents/runtime.ts";
import { fencedText } from "../../system/code-fence.ts";
import { parseJson } from "../../system/files.ts";
import { redact } from "../../system/redact.ts";
import { clipMiddle, oneLine } from "../../system/text.ts";
import { section } from "../../tasks/briefing.ts";
import { logPath, readLines } from "../../tasks/log.ts";
import type { Task } from "../../tasks/tasks.ts";

const MOST_STEPS = 12;

/** The end of the task's log, for a new conversation that cannot be given the earlier one. */
export function lastSteps({ epicId, key }: Task): string {
  const steps = readLines(logPath(epicId, key), "tail", 256 * 1024)
    .lines.flatMap((line) => readLogLine(parseJson(line)))
    .filter(({ kind }) => kind !== "error");
  const lines = steps
    .slice(-MOST_STEPS)
    .map((step) =>
      step.kind === "tool"
        ? `> ${step.tool} ${oneLine(step.subject ?? JSON.stringify(step.input), 300)}`
        : clipMiddle(step.text, 600),
    );
  return lines.length > 0
    ? section("The last steps of the agent before you", fencedText(redact(lines.join("\n"))))
    : "";
}
