import * as v from "valibot";
import { filled, listOf, oneOf, table } from "./values.ts";

const RULES = [
  "delete",
  "secrets",
  "git",
  "push",
  "stash",
  "refs",
  "outside",
  "publish",
  "processes",
  "steer",
  "unreadable",
] as const;
export type Rule = (typeof RULES)[number];

const pathPattern = v.pipe(
  filled,
  v.trim(),
  v.regex(/^(\/|~\/|\*\*\/|[^/]+$)/, 'must be a file name, or a path that starts with "/", "~/" or "**/"'),
);

export const guardSchema = table({
  scope: v.optional(oneOf(["all", "agents"]), "all"),
  off: v.optional(listOf(oneOf(RULES)), []),
  allow: v.optional(listOf(filled), []),
  deny: v.optional(listOf(filled), []),
  allow_paths: v.optional(listOf(pathPattern), []),
  secret_paths: v.optional(listOf(pathPattern), []),
});
export type GuardConfig = v.InferOutput<typeof guardSchema>;
