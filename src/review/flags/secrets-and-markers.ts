import { type ChangedFile, linesOf } from "../../git/changed-files.ts";
import { holdsSecret, maskKnown } from "../../system/redact.ts";
import { type Flag, without } from "./types.ts";

const ADD = /add|include|commit|create|write|generate|put|use|set|show|document|explain|parse|detect|handle/;

/** A row of `=` alone also underlines a heading, so only the outer markers count. */
const MARKER = /^(?:<{7}|>{7})(?: |$)/;

export function flagMarkers(files: ChangedFile[]): Flag[] {
  return files.flatMap((file) => {
    const markers = (sign: "+" | "-") => linesOf(file, sign).filter((line) => MARKER.test(line));
    const added = without(markers("+"), markers("-"));
    if (added.length === 0) return [];
    const askedBy = { verb: ADD, objects: [/\bconflict markers?\b/] };
    return { reason: `leaves conflict markers in ${file.path}`, evidence: added.join("\n"), askedBy };
  });
}

const PLACEHOLDER = /example|your|placeholder|dummy|fake|changeme|x{6}|^[a-z_.-]+$/i;
const PRIVATE_KEY = /PRIVATE KEY-----[^-]{0,12}?([A-Za-z0-9+/]{40,})/g;

function secretsIn(lines: string[]): string[] {
  const suspects = lines.filter(holdsSecret);
  if (suspects.length === 0) return [];
  const tokens = suspects.flatMap((line) => line.match(/[\w.-]{20,}/g) ?? []);
  return [
    ...suspects.filter((line) => maskKnown(line) !== line),
    ...tokens.filter((token) => holdsSecret(token) && !PLACEHOLDER.test(token)),
    // Require key data after the header, since code that parses keys holds the header too.
    ...[...lines.join("\n").matchAll(PRIVATE_KEY)].map(([, start = ""]) => start),
  ];
}

/** Flags added secrets. One that only moves between files was already in the repository. */
export function flagSecrets(files: ChangedFile[]): Flag[] {
  const known = new Set(files.flatMap((file) => secretsIn(linesOf(file, "-"))));
  return files.flatMap((file) => {
    const added = secretsIn(linesOf(file, "+")).filter((secret) => !known.has(secret));
    if (added.length === 0) return [];
    const sample =
      /\b(?:test|sample|fixture|self-signed|dummy|fake)\b.{0,30}\b(?:keys?|tokens?|certificates?|secrets?|jwts?)\b/;
    // A provider's key belongs in no repository, whatever the task says.
    const objects = added.some((secret) => maskKnown(secret) !== secret) ? [] : [sample, ...added];
    return { reason: `adds a secret to ${file.path}`, evidence: added.join("\n"), askedBy: { verb: ADD, objects } };
  });
}
