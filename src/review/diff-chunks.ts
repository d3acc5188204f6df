// Splits a diff into parts for reviewers. Every omission is marked by a line that says so.

import { basename } from "node:path";
import { matchesAny } from "../checks/paths.ts";
import type { Provider } from "../config/providers.ts";
import type { Recipe } from "../config/recipe.ts";
import type { ChangedFile } from "../git/changed-files.ts";
import { holdsSecret, redact } from "../system/redact.ts";

const PART_CHARACTERS = 100_000;
const LOCK_FILE = /\.lockb?$|[.-]lock\.(?:json|ya?ml)$|^(?:go\.sum|npm-shrinkwrap\.json)$/;

/** Code takes about three characters a token, so this fills a third of the smallest context. */
export function partSize(reviewers: Provider[]): number {
  return Math.min(PART_CHARACTERS, ...reviewers.flatMap(({ context }) => context ?? []));
}

/** Splits between files where it can, and else between lines. */
export function partsOf(files: ChangedFile[], { generated }: Pick<Recipe, "generated">, size: number): string[] {
  const isGenerated = (path: string) =>
    LOCK_FILE.test(basename(path)) || generated.some(({ paths }) => matchesAny(paths, path));
  const pieces = files.flatMap(({ path, status, patch }) => {
    if (isGenerated(path)) return [`[${path} is ${status}. It is generated, so its lines are not shown.]\n`];
    const continuation = `[The diff of ${path} goes on.]\n`;
    const room = Math.max(size - continuation.length, 1);
    const lines = masked(patch).flatMap((line) => (line.length > room ? chop(line, room) : [line]));
    return pack(lines, room).map((piece, index) => (index > 0 ? continuation + piece : piece));
  });
  return pack(pieces, size);
}

/** Only lines that hold a secret are touched: `redact` would also mask ordinary code such as `token: readToken()`. */
function masked(patch: string): string[] {
  const hasKey = patch.includes("PRIVATE KEY-----");
  return patch.split(/(?<=\n)/).map((line) => {
    if (hasKey && !holdsSecret(line)) return line.replace(/[A-Za-z0-9+/]{40,}=*/g, "[redacted]");
    return holdsSecret(line) ? `${redact(line.trimEnd())}\n` : line;
  });
}

function chop(line: string, size: number): string[] {
  return Array.from({ length: Math.ceil(line.length / size) }, (_, index) =>
    line.slice(index * size, (index + 1) * size).toWellFormed(),
  );
}

function pack(pieces: string[], size: number): string[] {
  const packed: string[] = [];
  for (const piece of pieces) {
    const last = packed.at(-1);
    if (last !== undefined && last.length + piece.length <= size) packed[packed.length - 1] = last + piece;
    else packed.push(piece);
  }
  return packed;
}
