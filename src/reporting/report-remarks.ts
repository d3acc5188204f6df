import type { EpicView } from "./status.ts";

/** What reviews let through or remarked on in the work that has landed, as status, the report and the page list it. */
export function remarksOn({ id, tasks, findings }: EpicView): { kind: "flagged" | "finding"; text: string }[] {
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
  ];
}
