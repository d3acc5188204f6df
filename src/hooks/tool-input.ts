import { redact } from "../system/redact.ts";
import { clip } from "../system/text.ts";

const LONGEST_TEXT = 2000;
const MOST_VALUES = 100;
const SECRET_NAME = /passw(or)?d|secret|token$|credential|authorization|cookie|(api|access|private)[_-]?key/i;

/** A tool's input as an event may hold it: small, and without what a field's name gives away as a secret. */
export function toolInputForEvent(input: unknown): unknown {
  let room = MOST_VALUES;
  const within = (value: unknown): unknown => {
    room--;
    // A secret that the first cut splits, and so hides from redaction, lies beyond the second.
    if (typeof value === "string") return clip(redact(value.slice(0, 4 * LONGEST_TEXT)), LONGEST_TEXT);
    if (typeof value !== "object" || value === null) return value;
    const kept: [string, unknown][] = [];
    for (const [name, inner] of Object.entries(value)) {
      if (room <= 0) break;
      kept.push([clip(redact(name), 100), within(SECRET_NAME.test(name) ? "[redacted]" : inner)]);
    }
    return Array.isArray(value) ? kept.map(([, inner]) => inner) : Object.fromEntries(kept);
  };
  return within(input);
}
