// A status that is kept up to date: redrawn in place on a terminal, and anywhere else one plain line for each change.

import type { StatusDocument } from "../../reporting/status.ts";
import { environment } from "../../system/environment.ts";
import { oneLine } from "../../system/text.ts";
import { hasEnded } from "../../tasks/epics.ts";
import { pageFor } from "./page.ts";
import { distinct, NO_EPIC, statusLines } from "./status.ts";

type LiveView = {
  show(status: StatusDocument): void;
  /** Takes away what can be taken away, to make room for a last word. */
  erase(): void;
};

export function liveView(stream: NodeJS.WriteStream): LiveView {
  return stream.isTTY && environment().variables.TERM !== "dumb" ? redrawn(stream) : narrated(stream);
}

const CSI = "\x1b[";

/**
 * What turns one frame into the next, with the cursor below the frame before and after. Only lines that differ are
 * touched, and none is blanked before it is written, so nothing flickers.
 */
export function repaint(before: string[], after: string[]): string {
  const first = after.findIndex((line, index) => line !== before[index]);
  const start = first < 0 ? after.length : first;
  if (start === after.length && start === before.length) return "";
  const up = before.length > start ? `${CSI}${before.length - start}A` : "";
  const rows = after.slice(start).map((line, index) => {
    return line === before[start + index] ? "\n" : `${line}${CSI}K\n`;
  });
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
  // A terminal reflows its lines as it pleases, so where the old frame lies is no longer known.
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

/** What there is to say, by what it is said of. */
function factsOf({ epics, alerts }: StatusDocument, isOld: (id: string) => boolean): Map<string, string> {
  const said = (id: string, status: string, reason: string): [string, string] => [
    id,
    `${id}: ${status.replace("_", " ")}${reason && reason !== status ? `, ${reason}` : ""}`,
  ];
  return new Map([
    ...(epics.length === 0 ? [["", NO_EPIC] as [string, string]] : []),
    ...epics.flatMap(({ id, status, reason, tasks }) => [
      ...(isOld(id) ? [] : tasks.map((task) => said(task.id, task.status, task.reason))),
      said(id, status, reason),
    ]),
    // A quota's figures move on, but its warning is given once.
    ...distinct(alerts).map(({ kind, message, command, provider, task, epic }): [string, string] => [
      `alert ${kind} ${provider ?? task ?? epic}`,
      `${kind}: ${message}${command ? `; next: ${command}` : ""}`,
    ]),
  ]);
}

function narrated(stream: NodeJS.WriteStream): LiveView {
  let told = new Map<string, string>();
  const seenOpen = new Set<string>();
  return {
    show(status) {
      for (const epic of status.epics) if (!hasEnded(epic)) seenOpen.add(epic.id);
      const facts = factsOf(status, (id) => !seenOpen.has(id));
      for (const [subject, line] of facts) {
        const isNews = subject.startsWith("alert ") ? !told.has(subject) : told.get(subject) !== line;
        if (isNews) stream.write(`${oneLine(line, 1500)}\n`);
      }
      told = facts;
    },
    erase() {},
  };
}
