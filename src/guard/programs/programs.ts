import { isUnknown } from "../symbols.ts";
import { recordAccountUse } from "./accounts.ts";
import { DELETERS } from "./deleters.ts";
import { GIT } from "./git.ts";
import { HEKATE } from "./hekate.ts";
import { INTERPRETERS } from "./interpreters.ts";
import type { Program } from "./invocation.ts";
import { PACKAGERS } from "./packagers.ts";
import { PRINTERS } from "./printers.ts";
import { PROCESSES } from "./processes.ts";
import { recordPublishing } from "./publishers.ts";
import { PYTHON } from "./python.ts";
import { READERS } from "./readers.ts";
import { SEARCHERS } from "./searchers.ts";
import { SENDERS } from "./senders.ts";
import { WRAPPERS } from "./wrappers.ts";
import { WRITERS } from "./writers.ts";

const PROGRAMS = [
  PRINTERS,
  GIT,
  PACKAGERS,
  PYTHON,
  PROCESSES,
  READERS,
  SEARCHERS,
  DELETERS,
  WRITERS,
  WRAPPERS,
  INTERPRETERS,
  SENDERS,
  HEKATE,
].flatMap((table) => Object.entries(table));

const found = new Map<string, Program | undefined>();
const programNamed = (name: string) =>
  found.getOrInsertComputed(name, () => PROGRAMS.find(([names]) => ` ${names} `.includes(` ${name} `))?.[1]);

/** Records a program's effects. A program that is in no table is assumed to be harmless, unless it says that it deploys. */
export const recordEffects: Program = (call) => {
  // The program in `$RM -rf ~` is unknown, but its options suggest rm.
  if (isUnknown(call.name) && /^-(rf|fr)$/i.test(call.args[0] ?? "")) return call.runs(["rm", ...call.args]);
  // python3.12 is python, rimraf@5 is rimraf, and grm is the GNU rm on a Mac.
  const family = call.name.replace(/@.*|(?<=^[a-z]+)[\d.]+$|^g(?=(rm|find|sed|xargs|cp|mv|tar|cat|timeout)$)/, "");
  const program = programNamed(call.name) ?? programNamed(family);
  recordPublishing(call, { known: program !== undefined });
  recordAccountUse(call, family);
  return program?.(call);
};
