// What a model is told about how to use an entity.
import { oneLine } from "../system/text.ts";
import { type Document, idOf } from "./entity.ts";
import { sectionsOf } from "./sections.ts";

/** Whose session it is. Agents and the planner run unattended, and the planner may have no tools. */
export type Audience = "person" | "agent" | "planner";

const THINKING = new Map([
  [
    "ultrathink",
    "ULTRATHINK: reason as deeply as you can before you act. Weigh the alternatives, and test your conclusion.",
  ],
  ["systems-thinking", "Use systems-thinking: map the parts, how they act on each other, and what a change sets off."],
  [
    "first-principles",
    "Reason from first-principles: set convention aside, state what is certain, and build up from it.",
  ],
]);

const UNATTENDED =
  "Nobody attends this run. Where the text calls for an answer or approval, decide yourself, go on, and report what you assumed.";

/** Undefined for an entity that asks for nothing special. */
export function instructionsFor(alias: string, document: Document, audience: Audience): string | undefined {
  const { traits } = document;
  const lines = [
    interaction(traits, audience),
    ...traits.cognitive_mode.map(
      (mode) => THINKING.get(idOf(mode).replace("_", "-")) ?? `Think in this cognitive mode: ${oneLine(mode)}.`,
    ),
    isOutlined(document, audience)
      ? `It is progressive: start from its outline, and get a section only when you need it, with \`hekate shortcuts '${alias}#SECTION'\` or by reading the file from that line.`
      : undefined,
  ].filter((line) => line !== undefined);
  return lines.length > 0 ? [`Instructions for ${alias}:`, ...lines].join("\n- ") : undefined;
}

/** A planner may have no tool with which to ask for a section, so it gets the whole. */
export function isOutlined(document: Document, audience: Audience): boolean {
  return document.traits.progressive === true && audience !== "planner" && sectionsOf(document).sections.length > 0;
}

function interaction({ interactive, reasoning }: Document["traits"], audience: Audience): string | undefined {
  const why = reasoning && ` The reason: ${oneLine(reasoning, 600)}`;
  if (interactive === undefined) return undefined;
  if (!interactive) return `Carry it out from start to end on your own.${why}`;
  // The author's reason argues for asking a person, so it is left out of an unattended run.
  if (audience !== "person") return UNATTENDED;
  return `It is interactive: at each decision, ask the user and wait for the answer before you go on.${why}`;
}
