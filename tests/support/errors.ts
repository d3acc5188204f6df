// Providers' errors, as each really words them.
import { refuse } from "./model.ts";

/** z.ai's five-hour limit. Its time is in UTC+8, and does not say so. */
export function zaiExhausted(resetsAt = Date.now() + 3_600_000) {
  const local = new Date(resetsAt + 8 * 3_600_000).toISOString().slice(0, 19).replace("T", " ");
  return refuse(429, {
    code: "1308",
    message: `[1308][Usage limit reached for 5 hour. Your limit will reset at ${local}][id]`,
  });
}

export const noBalance = () => refuse(402, "Insufficient Balance");
export const badKey = () => refuse(401, { type: "authentication_error", message: "Authentication Fails" });
export const tooMany = (headers = {}) =>
  refuse(429, { type: "rate_limit_error", message: "Too many requests" }, headers);

/** The headers by which a Claude subscription tells its use. */
export function subscription({
  status = "allowed",
  used = 0.1,
  resetsAt = Date.now() + 3_600_000,
  overage = false,
  week = undefined,
  claim = "five_hour",
} = {}) {
  const reset = String(Math.ceil(resetsAt / 1000));
  const fields = {
    status,
    reset,
    "representative-claim": claim,
    ...(week && { "7d-utilization": String(week), "7d-reset": String(Math.ceil(Date.now() / 1000) + 4 * 86_400) }),
    "5h-utilization": String(used),
    "5h-reset": reset,
  };
  const all = { ...fields, ...(overage && { "overage-status": "allowed" }) };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]));
}

/** The headers by which a ChatGPT plan tells its use. */
export const chatGptUse = (percent, resetsAt = Date.now() + 3_600_000) => ({
  "x-codex-primary-used-percent": String(percent),
  "x-codex-primary-window-minutes": "300",
  "x-codex-primary-reset-at": String(Math.ceil(resetsAt / 1000)),
});

export const chatGptExhausted = (resetsAt) =>
  refuse(
    429,
    { type: "usage_limit_reached", message: "Limit reached", plan_type: "plus", resets_at: Math.ceil(resetsAt / 1000) },
    chatGptUse(100, resetsAt),
  );
