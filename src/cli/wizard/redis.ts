import { addressOf } from "../../redis/connection.ts";
import { configOf, type Draft, isSet } from "../../setup/draft.ts";
import type { Survey } from "../../setup/survey.ts";
import { type Remark, remark } from "./remarks.ts";

/** Puts a Redis that answers into the config, and says what was found. */
export function adoptRedis(draft: Draft, { redis }: Survey): Remark {
  if (!redis || redis.fault) {
    const isNamed = configOf(draft).redis.url !== undefined;
    return isNamed ? remark("warning", `Redis at ${redis?.fault}`) : remark("info", "No Redis, which is optional");
  }
  const where = `Redis at ${addressOf(redis.url)}`;
  if (isSet(draft, "redis", "url")) return remark("found", where);
  if (URL.parse(redis.url)?.password) return remark("found", `${where}; its password stays in HEKATE_REDIS_URL`);
  draft.settings.push({ path: ["redis", "url"], value: redis.url });
  return remark("found", where);
}
