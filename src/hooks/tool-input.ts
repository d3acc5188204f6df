import { redact } from "../system/redact.ts";
import { clip } from "../system/text.ts";

const MAX_TEXT_LENGTH = 2000;
const MAX_VALUES = 100;
const SECRET_NAME = /passw(or)?d|secret|token$|credential|authorization|cookie|(api|access|private)[_-]?key/i;

/** A tool's input for the event log: cut to size, with secrets and fields named like secrets redacted. */
export function toolInputForEvent(input: unknown): unknown {
  let room = MAX_VALUES;
  const limited = (value: unknown): unknown => {
    room--;
    // The first cut may split a secret, which redaction would then miss. The second, shorter cut removes that end.
    if (typeof value === "string") return clip(redact(value.slice(0, 4 * MAX_TEXT_LENGTH)), MAX_TEXT_LENGTH);
    if (typeof value !== "object" || value === null) return value;
    const kept: [string, unknown][] = [];
    for (const [name, inner] of Object.entries(value)) {
      if (room <= 0) break;
      kept.push([clip(redact(name), 100), limited(SECRET_NAME.test(name) ? "[redacted]" : inner)]);
    }
    return Array.isArray(value) ? kept.map(([, inner]) => inner) : Object.fromEntries(kept);
  };
  return limited(input);
}
