import { dirname } from "node:path";
import * as v from "valibot";
import { formatDuration } from "../system/clock.ts";
import { withoutKeys } from "../system/credentials.ts";
import type { Environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { maskKnown, redact } from "../system/redact.ts";
import { type RunResult, run } from "../system/run.ts";
import { oneLine, printable } from "../system/text.ts";
import { findBd, NO_BD } from "./locate.ts";

/** How to run `bd` for one repository, and as which actor. */
export type Beads = { dir: string; searchPath: string; timeoutMs: number; actor: string };

/** `silent`: it is missing or gave no answer in time. `locked`: another process has the database. */
export class BdError extends HekateError {
  constructor(
    message: string,
    readonly kind: "silent" | "locked" | "refused",
  ) {
    super(message);
  }
}

const MAX_BYTES = 256 * 1024 * 1024;

const envelopeSchema = v.object({ schema_version: v.number(), data: v.unknown() });
const errorSchema = v.object({ error: v.string() });

/** The JSON in a stream, out of its envelope if it has one. A warning may come before it. */
function payloadOf(output: string): unknown {
  const document = parseJson(output) ?? parseJson(output.slice(output.search(/^(?:\{|\[\s*[{\]])/m)));
  return v.is(envelopeSchema, document) ? document.data : document;
}

/** 0.62 gives an error as JSON on stdout or as text on stderr, and 1.x also as JSON on stderr. */
function errorMessageOf({ stdout, stderr, code }: RunResult): string {
  const stated = [stdout, stderr].map(payloadOf).find((payload) => v.is(errorSchema, payload));
  return redact(oneLine(stated?.error ?? stderr, 300)) || `exit ${code}`;
}

/** Runs `bd` and returns what it answers. Throws a BdError if it fails. */
export async function bd(beads: Beads, args: string[], { stdin, env }: { stdin?: string; env?: Environment } = {}) {
  const program = findBd(beads.searchPath);
  if (!program) throw new BdError(NO_BD, "silent");
  // It may start a long-lived database server, which must not be mistaken for one of Hekate's processes.
  const inherited = Object.entries(withoutKeys()).filter(([name]) => !name.startsWith("HEKATE_"));
  const words = [...args, "--json", `--actor=${beads.actor}`].map((word) => printable(maskKnown(word)));
  const result = await run([program, ...words], {
    cwd: dirname(beads.dir),
    env: { ...Object.fromEntries(inherited), BEADS_DIR: beads.dir, ...env },
    stdin: stdin && printable(maskKnown(stdin)),
    timeoutMs: beads.timeoutMs,
    maxBytes: MAX_BYTES,
  });

  const name = `bd ${args[0]}`;
  if (result.timedOut) throw new BdError(`${name} gave no answer in ${formatDuration(beads.timeoutMs)}`, "silent");
  const payload = payloadOf(result.stdout);
  if (result.code !== 0 || v.is(errorSchema, payload)) {
    const message = errorMessageOf(result);
    throw new BdError(`${name} failed: ${message}`, /\b(lock|locked|busy)\b/i.test(message) ? "locked" : "refused");
  }
  if (payload === undefined) throw new BdError(`${name} did not answer in JSON`, "refused");
  return payload;
}
