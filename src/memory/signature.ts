// From a failed command's output to the few lines that say what went wrong, normalised so that they are equal in any worktree.
import { digest } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { clip, clipMiddle, printable } from "../system/text.ts";

const MAX_OUTPUT = 30_000;
const MAX_LINE = 240;
const MAX_LINES = 4;

export const FAILED_TEST = "test failed: ";

/** Stack frames, quoted source, advice, totals, and the lines that a wrapper such as npm or make prints for any failure. */
const NOISE = [
  /^(?:at |File "|Traceback |throw |raise |> |\$ |# |\+ |--> |\d*\s*\||[✓✔]|ok \d|\(pass\)|PASS|[=_-]{3})/,
  /^(?:Exit code \d+$|Node\.js v|Emitted '|node:\S+$|(?:code|name|errno|syscall|failureType|error): ['|-])/,
  /^(?:\S+ )?(?:hint|help|note|warn(?:ing)?)\b|^(?:For more information|To see|Try|Usage)\b|^\W*\d+ (?:pass|fail|error|problem)|^(?:Found \d|Tests?(?: \w+)?: )/i,
  /^make\S*: (?:\*\*\* \[|\w+ directory)|aborting due to|could not compile|to rerun pass|exited-with-error|compilation (?:terminated|aborted)|treated as errors|ld returned/,
  /^npm (?:error|ERR!)(?:$| (?:code|errno|path|command|workspace|location|Lifecycle|A complete log)\b)|ELIFECYCLE|(?:exited|failed) with (?:exit )?code/,
];
const TEST =
  /^(?:not ok \d+ (?:- )?|\(fail\) |[✖✕×●] (?!failing tests|\d+ problem)|--- FAIL: |FAIL: |FAIL +\S+ > |FAILED \S+?::(?=(\S+))|test (?=(\S+) \.\.\. FAILED))(.+?)(?: [[(][\d.]+ ?m?s[\])])?$/;
/** Every failing test prints these, so only its name identifies it. */
const ASSERTION = /assert|expect\(|^expected|^received/i;
const LABELLED =
  /(?:^|[\s:.])(?:\w*(?:Error|Exception)|error|fatal|panic|ERROR|FATAL)(?: ?\[\w+\]| TS\d+| \(.*?\)| at .*?)?:|^(?:E {2}|CONFLICT )/;
const FAILURE_WORD =
  /\b(?:errors?|fail(?:s|ed|ure)?|cannot|can't|could not|unable|not|no|missing|unknown|invalid|undefined|unexpected|denied|refused|rejected)\b/i;

/** Each removes something that differs between two runs of the same fault. */
const NORMALISERS: [RegExp, string][] = [
  [/^(?:npm (?:error|ERR!)|E {2}|thread '.*?')\s*/, ""],
  [/^(?:\S+?(?:\(\d+,\d+\):|(?::\d+){1,2}(?::| -)|: (?:line )?\d+:) )+/, ""],
  [/[‘’]/g, "'"],
  [/\b\d{4}-\d\d-\d\d[T ][\d:_.]+Z?/g, "#"],
  [/(?<=^|[\s'"`(=])(?:file:\/\/)?(?!@)[\w.~-]*(?:\/[\w.@~+-]+)*\/(?=[\w.-])/g, "…/"],
  [/\b(?:0x[0-9a-f]+|[0-9a-f]{8}-[0-9a-f-]{27}|(?=[a-f]*\d)[0-9a-f]{7,})\b/gi, "#"],
  [/(?<=\btmp[.-]?)\w{6,}/g, "#"],
  // Numbers go, except those that identify a fault: an HTTP status, or the digits inside TS2322.
  [/(?<![\w]|(?:status|HTTP|code|error):? (?=[45]\d\d\b))v?\d+(?:[.:]\d+)*(?:m?s\b)?/gi, "#"],
  [/\s+/g, " "],
];

/** The lines that identify a failure, normalised and redacted, the most specific first. Empty for no output. */
export function errorLines(output: string): string {
  const lines = redact(printable(clipMiddle(output, MAX_OUTPUT)))
    .split("\n")
    .map((line) => line.trim().slice(0, 4 * MAX_LINE));
  const tests = lines.flatMap((line) => {
    const [, pytest, cargo, name] = TEST.exec(line) ?? [];
    return name ? [`${FAILED_TEST}${pytest ?? cargo ?? name}`] : [];
  });
  const candidates = lines.filter(
    (line) =>
      /[a-zA-Z\u00c0-\u1fff\u3040-\ud7ff]/.test(line) &&
      !NOISE.some((noise) => noise.test(line)) &&
      !(tests.length > 0 && (ASSERTION.test(line) || TEST.test(line))),
  );

  let picked = [...candidates.filter((line) => LABELLED.test(line)), ...tests];
  if (picked.length === 0) picked = candidates.filter((line) => FAILURE_WORD.test(line)).slice(0, 2);
  if (picked.length === 0) picked = candidates.slice(-2);
  const distinct = new Set(picked.slice(0, 10 * MAX_LINES).map(normalise));
  return [...distinct].filter(Boolean).slice(0, MAX_LINES).join("\n");
}

function normalise(line: string): string {
  return clip(NORMALISERS.reduce((text, [shape, plain]) => text.replace(shape, plain), line).trim(), MAX_LINE);
}

export function signatureOf(error: string): string | null {
  return error ? digest(error.split("\n").sort().join("\n")) : null;
}
