// What is known of each file, cached as one line of JSON a file. A prompt needs a few entities out of thousands, so
// lines are found by searching the bytes, and only those are parsed.
import { version } from "../../package.json";
import { orLogged } from "../store/error-log.ts";
import { bytesIfPresent, writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { type Entity, lastPart, readEntity } from "./entity.ts";
import type { Found } from "./scan.ts";
import type { Skipped } from "./sources.ts";

export type Catalog = {
  entities(): Entity[];
  skipped(): Skipped[];
  /** The entities with a field that ends in this text: a cheap search, whose result the caller must filter. */
  endingIn(text: string): Entity[];
};

type Row = [changedAt: number, size: number, read: Entity | Skipped];

/** A file this fresh could change again within one tick of the file system's clock, and look the same. */
const SETTLED_MS = 20;
const NEWLINE = 0x0a;

/** Reads only the files that are new or have changed since the cache was written. */
export function catalogOf(found: Found[], cachePath: string): Catalog {
  if (found.length === 0) return catalogIn(Buffer.alloc(0));
  const cached = readCache(cachePath);
  const state = stateOf(found);
  if (cached?.state === state) return catalogIn(cached.lines);

  const rows = (cached?.lines.toString() ?? "").split("\n").filter(Boolean).map(parseRow);
  const known = new Map(rows.map((row) => [row[2].path, row]));
  const now = Date.now();
  const isSettled = ({ changedAt }: Found) => Math.abs(now - changedAt) >= SETTLED_MS;
  const rowOf = (file: Found): Row => {
    const row = known.get(file.path);
    if (row?.[0] === file.changedAt && row[1] === file.size) return row;
    return [isSettled(file) ? file.changedAt : 0, file.size, readEntity(file.path, file.source)];
  };
  const current = found.map(rowOf);
  markUnique(current.map((row) => row[2]).filter((read) => "id" in read));
  const lines = Buffer.from(current.map((row) => `${JSON.stringify(row)}\n`).join(""));
  const head = `${found.every(isSettled) ? state : "unsettled"} ${checksum(lines)}`;
  orLogged("shortcuts", () => writeAtomically(cachePath, `${head}\n${lines}`));
  return catalogIn(lines);
}

function markUnique(entities: Entity[]): void {
  for (const namesakes of Map.groupBy(entities, ({ id }) => lastPart(id)).values()) {
    for (const entity of namesakes) entity.unique = namesakes.length === 1;
  }
}

function stateOf(found: Found[]): string {
  const stamps = new Float64Array(2 * found.length);
  let paths = "";
  found.forEach(({ path, changedAt, size }, at) => {
    paths += path;
    stamps[2 * at] = changedAt;
    stamps[2 * at + 1] = size;
  });
  return `${digest(paths)}-${Bun.hash(stamps)}`;
}

/** The checksum has shown that this release wrote the line, so it needs no validation. */
const parseRow = (line: string) => JSON.parse(line) as Row;

function catalogIn(lines: Buffer): Catalog {
  const parsed = new Map<number, Entity | Skipped>();
  function holding(needle: string): (Entity | Skipped)[] {
    const matches: (Entity | Skipped)[] = [];
    for (let at = lines.indexOf(needle); at >= 0; at = lines.indexOf(needle, at)) {
      const start = lines.lastIndexOf(NEWLINE, at) + 1;
      at = lines.indexOf(NEWLINE, at);
      const read = parsed.get(start) ?? parseRow(lines.toString("utf8", start, at))[2];
      parsed.set(start, read);
      matches.push(read);
    }
    return matches;
  }
  const searched = new Map<string, Entity[]>();
  function endingIn(text: string): Entity[] {
    const entities = searched.get(text) ?? holding(JSON.stringify(text).slice(1)).filter((read) => "id" in read);
    searched.set(text, entities);
    return entities;
  }
  return {
    entities: () => endingIn(""),
    skipped: () => holding('"reason":').filter((read) => "reason" in read),
    endingIn,
  };
}

/** Far cheaper than validating thousands of rows. */
const checksum = (lines: Buffer) => `${version}-${Bun.hash(lines)}`;

function readCache(path: string): { state: string | undefined; lines: Buffer } | undefined {
  const bytes = orLogged("shortcuts", () => bytesIfPresent(path));
  if (!bytes) return undefined;
  const headEnd = bytes.indexOf(NEWLINE);
  const [state, expected] = bytes.toString("utf8", 0, headEnd).split(" ");
  const lines = bytes.subarray(headEnd + 1);
  return expected === checksum(lines) ? { state, lines } : undefined;
}
