import { examine } from "../../setup/doctor/examine.ts";
import type { Finding } from "../../setup/doctor/finding.ts";
import { openScratch } from "../../setup/scratch.ts";
import { EXIT } from "../../system/errors.ts";
import { count, printable } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { exitInterrupted } from "../interrupt.ts";
import { paint, report } from "../output.ts";

const COLOURS = { ok: "green", note: "yellow", broken: "red" } as const;
const STATUS_WIDTH = 8;
const PART_WIDTH = 20;

export default command({
  summary: "Try each part for real, and name the remedy for what is broken",
  examples: ["hekate doctor", "hekate doctor --quick --json"],
  args: {
    quick: { type: "boolean", description: "Send no request to a provider, and do not run the project's check" },
    ...jsonFlag,
  },
  async run({ quick, json }) {
    await using scratch = openScratch(() => exitInterrupted("Stopped."));
    const checks: Finding[] = [];
    for await (const finding of examine(scratch, quick === true)) {
      checks.push(finding);
      if (!json) show(finding);
    }
    if (scratch.interrupted) return EXIT.failed;
    const broken = checks.filter(({ status }) => status === "broken").length;
    const verdict = broken === 0 ? "Nothing is broken." : `${count(broken, "problem")} to mend.`;
    report(json, { ok: broken === 0, checks }, `\n${verdict}`);
    return broken === 0 ? EXIT.done : EXIT.failed;
  },
});

function show({ part, status, detail, remedy }: Finding): void {
  const indent = " ".repeat(STATUS_WIDTH + PART_WIDTH + 1);
  const text = printable(remedy ? `${detail}\n→ ${remedy}` : detail).replaceAll("\n", `\n${indent}`);
  process.stdout.write(`${paint(COLOURS[status], status.padEnd(STATUS_WIDTH))}${part.padEnd(PART_WIDTH)} ${text}\n`);
}
