// Tells what an API error means. The status alone misleads: z.ai reports an empty balance as 429, and OpenRouter a
// spent key as 403. Claude Code passes on the status and the provider's message, but no header and no metadata.
import type { Dialect } from "../config/presets.ts";
import { oneLine } from "../system/text.ts";

/** From brief errors, through those of one model and of one usage window, to those of the whole account. */
const SEVERITY = {
  throttled: 0,
  unreachable: 0,
  unknown_model: 1,
  exhausted: 2,
  no_credit: 3,
  bad_key: 3,
  misconfigured: 3,
};
export type ProviderErrorKind = keyof typeof SEVERITY;

/** Scripts rely on the fixed values of a provider's `state`, so the later kinds are shown as `unreachable`. */
export const stateFor = (kind: ProviderErrorKind) =>
  kind === "unknown_model" || kind === "misconfigured" ? "unreachable" : kind;

/** A failure on the provider's side. `until` is set if it said when that ends, and `ofModel` if only one model is out. */
export type ProviderError = { kind: ProviderErrorKind; reason: string; until?: number | undefined; ofModel?: boolean };

type Timed = { kind: ProviderErrorKind; until: number };

/** Positive if `a` is the worse error: the more severe, or of two equally severe ones the longer. */
export function compareSeverity(a: Timed, b: Timed): number {
  return SEVERITY[a.kind] - SEVERITY[b.kind] || a.until - b.until;
}

export function isProviderError(outcome: { kind: string }): outcome is ProviderError {
  return Object.hasOwn(SEVERITY, outcome.kind);
}

/** This conversation cannot go on, though a new one may. */
type Unusable = { kind: "unusable"; reason: string };

type Kind = ProviderErrorKind | "unusable";

const ZAI_CODES: [Kind, number[]][] = [
  ["throttled", [1302, 1303, 1305, 1312]],
  ["exhausted", [1304, 1308, 1310, 1316, 1317, 1318, 1319, 1320, 1321]],
  ["no_credit", [1113, 1309, 1314]],
  ["bad_key", [1000, 1001, 1002, 1003, 1004, 1313, 1315]],
  ["unknown_model", [1211, 1311]],
  ["unusable", [1261]],
];

/** In order; the first that matches decides. */
const WORDINGS: [Kind, RegExp][] = [
  ["unusable", /prompt (is )?too long|context[ _](length|window|size)|exceeds max length/i],
  ["throttled", /in[- _]flight|not your usage limit/i],
  ["no_credit", /credit balance|insufficient[ _](balance|credits?|quota)|more credits|package has expired|recharge/i],
  ["exhausted", /(usage|spend(ing)?|key|weekly|monthly|daily) limits?|limit exhausted|hit your .*limit|regain access/i],
  ["bad_key", /not logged in|run \/login|invalid (x-)?api[- ]key|token (has )?(expired|been revoked)/i],
  [
    "unknown_model",
    /unknown model|not a valid model|model(code:)? (does )?not exist|(is )?not (available|included) (with|on|in) .{0,30}plan|supported API model names/i,
  ],
];

function byStatus(dialect: Dialect, status: number | undefined, message: string): Kind {
  if (status === undefined) return /image|thinking/i.test(message) ? "unusable" : "unreachable";
  if (status === 429 || status === 503 || status === 529) return "throttled";
  if (status === 402)
    return dialect === "openrouter" && /retry|try again|rate/i.test(message) ? "throttled" : "no_credit";
  if (status === 403 && dialect === "openrouter") return /flagged|moderation/i.test(message) ? "unusable" : "exhausted";
  if (status === 401 || status === 403) return "bad_key";
  if (status === 404) return "unknown_model";
  return status >= 500 || status === 408 ? "unreachable" : "unusable";
}

export function classify(dialect: Dialect, status: number | undefined, message: string): ProviderError | Unusable {
  const code = Number(/(?:\[|"code": ?"?)(1\d{3})[\]",}]/.exec(message)?.[1]);
  const coded = ZAI_CODES.find(([, codes]) => codes.includes(code))?.[0];
  const kind = coded ?? WORDINGS.find(([, words]) => words.test(message))?.[0] ?? byStatus(dialect, status, message);
  const reason = oneLine(message, 300);
  if (kind === "unusable") return { kind, reason };
  const ofModel = kind === "exhausted" && /\b(?:opus|sonnet|haiku)\b[\w .-]{0,12} limit/i.test(message);
  return {
    kind,
    reason,
    ...(ofModel && { ofModel }),
    until: kind === "exhausted" ? resetTime(message, dialect === "zai" || !!coded) : undefined,
  };
}

/** z.ai gives its times in UTC+8 without saying so. */
function resetTime(message: string, zai: boolean): number | undefined {
  const shape = /(\d{4}-\d\d-\d\d)(?:(?:T| | at )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|UTC|[+-]\d\d:\d\d)?)?/;
  const [, day, time = "00:00", zone = zai ? "+08:00" : "Z"] = shape.exec(message) ?? [];
  return Date.parse(`${day}T${time}${zone.replace("UTC", "Z")}`) || undefined;
}
