import type { Draft } from "../../setup/draft.ts";
import type { Scratch } from "../../setup/scratch.ts";
import type { Survey } from "../../setup/survey.ts";
import type { Dialogue } from "./dialogue.ts";

/** One run of `init`, as each of its steps gets it. */
export type Sitting = {
  dialogue: Dialogue;
  scratch: Scratch;
  found: Survey;
  draft: Draft;
  dryRun: boolean;
  /** The providers whose key was missing or refused, and for which the user gave no other. */
  keyless: Set<string>;
};
