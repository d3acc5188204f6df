import { paths } from "../config/paths.ts";
import { writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";

/** Claude Code cuts injected text at 10,000 characters, and other steps of the same event need some of them. */
export const HOOK_LIMIT = 8000;

/** Joins the parts into at most `limit` characters. Those that do not fit go whole into a file, which the text names. */
export function fitToLimit(parts: string[], limit: number): string {
  const whole = parts.join("\n\n");
  if (whole.length <= limit) return whole;

  const path = paths.cache(`shortcuts/bundle-${digest(whole)}.md`);
  const note = `The rest is too long to show here. Read all of this file before you go on: ${path}`;
  let left = limit - note.length;
  const shown: string[] = [];
  const rest: string[] = [];
  for (const part of parts) {
    const fits = part.length + 2 <= left;
    if (fits) left -= part.length + 2;
    (fits ? shown : rest).push(part);
  }
  writeAtomically(path, `${rest.join("\n\n")}\n`);
  return [...shown, note].join("\n\n");
}
