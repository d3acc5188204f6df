import { basename } from "node:path";
import { type ChangedFile, linesOf } from "../../git/changed-files.ts";
import { holdsSecret, maskKnown } from "../../system/redact.ts";
import { isNamedBy } from "./explanations.ts";
import { type Flag, type Inspection, without } from "./types.ts";

/** A row of `=` alone also underlines a heading, so only the outer markers count. */
const MARKER = /^(?:<{7}|>{7})(?: |$)/;

export function flagMarkers({ files, wish }: Inspection): Flag[] {
  return files.flatMap((file) => {
    const markers = (sign: "+" | "-") => linesOf(file, sign).filter((line) => MARKER.test(line));
    const added = without(markers("+"), markers("-"));
    if (added.length === 0) return [];
    const { path, status } = file;
    const explanation =
      status === "added" && isNamedBy(wish, basename(path)) ? "it is a new file that the task names" : undefined;
    return {
      kind: "markers",
      path,
      reason: `leaves conflict markers in ${path}`,
      evidence: added.join("\n"),
      names: [],
      explanation,
    };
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
    // A provider's key belongs in no repository, whatever the task says.
    const names = added.some((secret) => maskKnown(secret) !== secret) ? undefined : added;
    return {
      kind: "secret",
      path: file.path,
      reason: `adds a secret to ${file.path}`,
      evidence: added.join("\n"),
      names,
    };
  });
}
