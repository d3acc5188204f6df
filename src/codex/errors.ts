// A failed turn, as the status and message of the API's error.

import * as v from "valibot";
import type { RunEnding } from "../runtime/types.ts";
import { MINUTE } from "../system/clock.ts";
import { maskKnown } from "../system/redact.ts";
import type { TurnError } from "./protocol.ts";

const STATUSES: Record<string, number> = {
  unauthorized: 401,
  modelNotFound: 404,
  badRequest: 400,
  rateLimitExceeded: 429,
  serverOverloaded: 503,
  internalServerError: 500,
};

const httpSchema = v.record(v.string(), v.object({ httpStatusCode: v.nullish(v.number()) }));

/** Codex has one code for a plan's limit and for an account without credit. */
const lacksCredit = (message: string) => /quota exceeded|out of credits/i.test(message);

export const isUsageLimit = ({ codexErrorInfo, message }: TurnError) =>
  codexErrorInfo === "usageLimitExceeded" && !lacksCredit(message);

export function endingOf(error: TurnError): RunEnding {
  const { codexErrorInfo: info } = error;
  const message = maskKnown(error.message);
  if (info === "contextWindowExceeded") return { kind: "unusable", reason: message };
  if (isUsageLimit(error)) return { kind: "api_error", status: 429, message: "its usage limit is reached" };
  if (info === "usageLimitExceeded") return { kind: "api_error", status: 402, message };
  const coded = v.is(httpSchema, info) ? Object.values(info)[0]?.httpStatusCode : STATUSES[String(info)];
  // The body of a 400 comes through as it is.
  const worded = Number(/\bstatus:? (\d{3})\b/.exec(message)?.[1]) || (message.startsWith("{") ? 400 : undefined);
  return { kind: "api_error", status: coded ?? worded, message };
}

/** From "try again at 7:06 PM." or "… at Jan 2nd, 2027 7:06 PM.", which is local time, without its seconds. */
export function resetIn(message: string): number | undefined {
  const [, day = new Date().toDateString(), time] =
    /again at (?:(\w+ \d+\w\w, \d{4}) )?(\d+:\d\d [AP]M)/.exec(message) ?? [];
  return time ? Date.parse(`${day.replace(/(?<=\d)[a-z]{2},/, ",")} ${time}`) + MINUTE || undefined : undefined;
}
