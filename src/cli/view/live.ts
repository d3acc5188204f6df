// A status that is kept up to date: redrawn in place on a terminal, and anywhere else one plain line for each change.

import type { StatusDocument } from "../../reporting/status.ts";
import { environment } from "../../system/environment.ts";
import { oneLine } from "../../system/text.ts";
import { hasEnded } from "../../tasks/epics.ts";
import { narrate } from "../output.ts";
import { pageFor } from "./page.ts";
import { distinct, NO_EPIC, statusLines } from "./status.ts";

type LiveView = {
  show(status: StatusDocument): void;
  /** Clears a view that is redrawn in place, to make room for the final report. */
  erase(): void;
};

export function liveView(stream: NodeJS.WriteStream): LiveView {
  return stream.isTTY && environment().variables.TERM !== "dumb" ? redrawn(stream) : lineByLine(stream);
}

const CSI = "\x1b[";

/**
 * The escape sequences that turn one frame into the next. The cursor starts and ends below the frame. Only changed
 * lines are written, and none is cleared first, so nothing flickers.
 */
export function repaint(before: string[], after: string[]): string {
  const first = after.findIndex((line, index) => line !== before[index]);
  const start = first < 0 ? after.length : first;
  if (start === after.length && start === before.length) return "";
  const up = before.length > start ? `${CSI}${before.length - start}A` : "";
  const rows = after.slice(start).map((line, index) => (line === before[start + index] ? "\n" : `${line}${CSI}K\n`));
  // One synchronised write with the cursor hidden. It leaves the terminal as it was, should this process be killed.
  return `${CSI}?2026h${CSI}?25l\r${up}${rows.join("")}${CSI}J${CSI}?25h${CSI}?2026l`;
}

function redrawn(stream: NodeJS.WriteStream): LiveView {
  let frame: string[] = [];
  const paint = (next: string[]) => {
    const patch = repaint(frame, next);
    if (patch) stream.write(patch);
    frame = next;
  };
  // A terminal rewraps its lines on resize, so the old frame's position is unknown.
  stream.on("resize", () => {
    stream.write(`${CSI}H${CSI}J`);
    frame = [];
  });
  return {
    show(status) {
      const page = pageFor(stream);
      // Erasing to the end of a line that fills the row would take its last character too.
      paint(statusLines({ ...page, width: page.width - 1 }, status, Math.max(1, (stream.rows || 24) - 1)));
    },
    erase: () => paint([]),
  };
}

/** One line for each epic, task and alert, keyed by its subject. */
function factsOf({ epics, alerts }: StatusDocument, isOld: (id: string) => boolean): Map<string, string> {
  const entry = (id: string, status: string, reason: string): [string, string] => [
    id,
    `${id}: ${status.replace("_", " ")}${reason && reason !== status ? `, ${reason}` : ""}`,
  ];
  return new Map([
    ...(epics.length === 0 ? [["", NO_EPIC] as [string, string]] : []),
    ...epics.flatMap(({ id, status, reason, tasks }) => [
      ...(isOld(id) ? [] : tasks.map((task) => entry(task.id, task.status, task.reason))),
      entry(id, status, reason),
    ]),
    // A quota warning is printed once, although its figures keep changing.
    ...distinct(alerts).map(({ kind, message, command, provider, task, epic }): [string, string] => [
      `alert ${kind} ${provider ?? task ?? epic}`,
      `${kind}: ${message}${command ? `; next: ${command}` : ""}`,
    ]),
  ]);
}

function lineByLine(stream: NodeJS.WriteStream): LiveView {
  const write = stream === process.stderr ? narrate.log : (line: string) => stream.write(`${line}\n`);
  let printed = new Map<string, string>();
  const seenOpen = new Set<string>();
  return {
    show(status) {
      for (const epic of status.epics) if (!hasEnded(epic)) seenOpen.add(epic.id);
      const facts = factsOf(status, (id) => !seenOpen.has(id));
      for (const [subject, line] of facts) {
        const isNews = subject.startsWith("alert ") ? !printed.has(subject) : printed.get(subject) !== line;
        if (isNews) write(oneLine(line, 1500));
      }
      printed = facts;
    },
    erase() {},
  };
}
