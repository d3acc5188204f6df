// How states are named and coloured. A tone always comes with its own mark, so colour is never the only sign.

import type { ProviderErrorKind } from "../../providers/classify-error.ts";
import type { AttemptOutcome } from "../../tasks/attempts.ts";
import type { EpicStatus } from "../../tasks/epics.ts";
import type { Overview, ShownEpic } from "../overview.ts";

export type TaskView = ShownEpic["tasks"][number];
export type AttemptView = TaskView["attempts"][number];
export type TabProps = { task: TaskView; overview: Overview };

export type Tone = "good" | "busy" | "person" | "bad" | "skipped" | "idle" | "notice";
export type Label = { word: string; tone: Tone };

export const STAGES: Record<TaskView["stage"], Label> = {
  cancelled: { word: "cancelled", tone: "skipped" },
  ready: { word: "waiting", tone: "idle" },
  working: { word: "working", tone: "busy" },
  verifying: { word: "verifying", tone: "busy" },
  queued: { word: "landing", tone: "busy" },
  asking: { word: "asking", tone: "person" },
  held: { word: "held", tone: "person" },
  taken: { word: "taken over", tone: "person" },
  landed: { word: "landed", tone: "good" },
  failed: { word: "failed", tone: "bad" },
  skipped: { word: "skipped", tone: "skipped" },
};

const EPIC_TONES: Record<EpicStatus, Tone> = {
  planning: "busy",
  proposed: "person",
  active: "busy",
  paused: "person",
  complete: "good",
  failed: "bad",
  cancelled: "skipped",
};

export const folderOf = (repo: string) => repo.split("/").at(-1);

export function epicLabel({
  status,
  needs_person,
  doubtful,
}: Pick<ShownEpic, "status" | "needs_person" | "doubtful">): Label {
  if ((status === "active" || status === "planning") && needs_person) return { word: "needs you", tone: "person" };
  if (status === "complete" && doubtful) return { word: "complete, needs a look", tone: "person" };
  return { word: status, tone: EPIC_TONES[status] };
}

export const TROUBLES: Record<ProviderErrorKind, Label> = {
  throttled: { word: "throttled", tone: "person" },
  exhausted: { word: "out of quota", tone: "person" },
  no_credit: { word: "out of credit", tone: "bad" },
  bad_key: { word: "key refused", tone: "bad" },
  misconfigured: { word: "could not start", tone: "bad" },
  unknown_model: { word: "unknown model", tone: "bad" },
  unreachable: { word: "unreachable", tone: "bad" },
};

const OUTCOMES: Record<AttemptOutcome, Label> = {
  ...TROUBLES,
  finished: { word: "being verified", tone: "busy" },
  landed: { word: "landed", tone: "good" },
  check_failed: { word: "check failed", tone: "bad" },
  review_failed: { word: "review failed", tone: "bad" },
  commit_refused: { word: "commit refused", tone: "bad" },
  no_hand_in: { word: "not handed in", tone: "bad" },
  empty: { word: "changed nothing", tone: "bad" },
  stalled: { word: "stalled", tone: "bad" },
  left_out: { word: "work left out", tone: "bad" },
  hook_failed: { word: "hook failed", tone: "bad" },
  looping: { word: "looping", tone: "bad" },
  over_limit: { word: "over its limit", tone: "bad" },
  flagged: { word: "flagged", tone: "person" },
  conflict: { word: "conflict", tone: "person" },
  crashed: { word: "crashed", tone: "bad" },
  unusable: { word: "conversation lost", tone: "bad" },
  stopped: { word: "stopped", tone: "skipped" },
  blocked: { word: "blocked", tone: "person" },
  asked: { word: "asked", tone: "person" },
};

export function attemptLabel({ outcome }: Pick<AttemptView, "outcome">): Label {
  if (!outcome) return { word: "running", tone: "busy" };
  // A newer Hekate may have recorded an outcome that this one has no word for.
  return OUTCOMES[outcome] ?? { word: outcome, tone: "idle" };
}

const HUES = 6;

/** A provider has one colour all over the page, by its place among all that the page names. */
export const hueOf = (providers: string[], name: string) => `hue-${Math.max(0, providers.indexOf(name)) % HUES}`;
