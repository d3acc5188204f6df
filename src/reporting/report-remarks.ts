import { listSome } from "../system/text.ts";
import type { EpicView } from "./status.ts";

type Remark = { kind: "flagged" | "finding" | "assumed"; text: string };

/** What reviews let through or remarked on, and what the planner assumed, as status, the report and the page list it. */
export function remarksOn({ id, tasks, findings, assumptions }: EpicView): Remark[] {
  const ofTask = (task: EpicView["tasks"][number]) => {
    const name = `\`${task.id.slice(id.length + 1)}\``;
    return [
      ...task.flags.map((flag) => ({ kind: "flagged" as const, text: `${name} ${flag}` })),
      ...task.findings.map((finding) => ({ kind: "finding" as const, text: `${name} passed review with: ${finding}` })),
    ];
  };
  return [
    ...tasks.filter(({ stage }) => stage === "landed").flatMap(ofTask),
    ...findings.map((finding) => ({ kind: "finding" as const, text: `The final review passed with: ${finding}` })),
    ...assumptions.map((assumption) => ({ kind: "assumed" as const, text: `The planner assumed: ${assumption}` })),
  ];
}

/** Where the check says less than it seems to. Status, the report and the page put this first. */
export function gapsInCheck({ id, tasks, dropped_steps }: EpicView): { kind: "uncovered" | "dropped"; text: string }[] {
  const uncovered = tasks
    .filter(({ covered }) => covered === false)
    .map(
      (task) =>
        `\`${task.id.slice(id.length + 1)}\` is not covered: no test of the check sees ${listSome(task.unseen_files)}.`,
    );
  return [
    ...uncovered.map((text) => ({ kind: "uncovered" as const, text })),
    ...dropped_steps.map((text) => ({ kind: "dropped" as const, text })),
  ];
}
