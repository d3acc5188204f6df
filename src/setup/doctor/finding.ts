import { HekateError, messageOf } from "../../system/errors.ts";
import { redact } from "../../system/redact.ts";

/** A `note` is information: nothing that the config uses is broken. */
export type Finding = { part: string; status: "ok" | "note" | "broken"; detail: string; remedy: string | null };

const finding =
  (status: Finding["status"]) =>
  (part: string, detail: string, remedy?: string): Finding => ({
    part,
    status,
    detail: redact(detail),
    remedy: remedy ?? null,
  });

export const ok = finding("ok");
export const note = finding("note");
export const broken: (part: string, detail: string, remedy: string) => Finding = finding("broken");

export function brokenBy(part: string, error: unknown): Finding {
  const hint = error instanceof HekateError && error.hint;
  return broken(part, messageOf(error), hint || "fix that, and run hekate doctor again");
}
