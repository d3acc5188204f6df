import type { GuardConfig, Rule } from "../config/guard.ts";
import { isWithin } from "../system/files.ts";
import { type GuardContext, repositoryAround, zoneOf } from "./context.ts";
import { physical, physicalEntry } from "./disk.ts";
import { type CallEffect, Unreadable } from "./effects.ts";
import { isAllowedBy, isDeniedBy, matchesPath } from "./patterns.ts";
import { isBranch } from "./repository.ts";
import { checkChange } from "./rules/confinement.ts";
import { checkDeletion } from "./rules/deletion.ts";
import { checkSearch, checkSecret } from "./rules/secrets.ts";
import { reasonFor, type Violation } from "./rules/violation.ts";
import { isUnknown } from "./symbols.ts";
import { effectsOf, type ToolCall } from "./tools.ts";

export type GuardDecision = { verdict: "allow" } | { verdict: "ask" | "deny"; rule: Violation["rule"]; reason: string };

/** Claude Code runs the tool if a hook times out, so the guard gives up, and denies, long before that. */
const TIME_LIMIT_MS = 3000;

const FOR_EVERYONE: Rule[] = ["delete", "secrets", "git", "unreadable"];

/** Evaluates a tool call without running any of it. "deny" for any part of it takes precedence over "ask". */
export async function evaluateToolCall(
  call: ToolCall,
  context: GuardContext,
  config: GuardConfig,
  limitMs = TIME_LIMIT_MS,
): Promise<GuardDecision> {
  let decision: GuardDecision = { verdict: "allow" };
  if (config.scope === "agents" && !context.agent) return decision;
  const deadline = performance.now() + limitMs;
  const applies = ({ rule }: Violation) =>
    rule === "config" || (!config.off.includes(rule) && (context.agent || FOR_EVERYONE.includes(rule)));
  const refuse = (violation: Violation, argv: string[] = []): GuardDecision => ({
    verdict: violation.rule === "git" && !context.agent ? "ask" : "deny",
    rule: violation.rule,
    reason: reasonFor(violation, call.tool, argv, context.agent),
  });

  try {
    const cleared = new Set<string>();
    for (const effect of await effectsOf(call, context, deadline)) {
      if (performance.now() > deadline) throw new Unreadable("it takes too long to read");
      if (effect.kind !== "run" && config.allow.some((pattern) => isAllowedBy(pattern, effect.argv, context))) continue;
      const key = effect.kind === "run" ? undefined : JSON.stringify({ ...effect, argv: undefined });
      if (key && cleared.has(key)) continue;
      if (key) cleared.add(key);
      const violation = (await violationsOf(effect, context, config)).find((found) => found && applies(found));
      if (violation) decision = refuse(violation, effect.argv);
      if (decision.verdict === "deny") break;
    }
    return decision;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const violation: Violation = { rule: "unreadable", what: `cannot be checked, because ${error.message}` };
    return applies(violation) ? refuse(violation) : decision;
  }
}

async function violationsOf(
  effect: CallEffect,
  context: GuardContext,
  config: GuardConfig,
): Promise<(Violation | undefined)[]> {
  const isAllowedPath = (path: string) => !isUnknown(path) && matchesPath(config.allow_paths, path, context);
  const change = (given: string, resolve: (path: string) => string) =>
    context.agent && !isAllowedPath(resolve(given)) ? checkChange(given, resolve(given), context) : undefined;

  switch (effect.kind) {
    case "run": {
      const pattern = config.deny.find((denied) => isDeniedBy(denied, effect.argv, context));
      return pattern ? [{ rule: "config", what: `matches "${pattern}", which the user's config denies` }] : [];
    }
    case "read":
      return [await checkSecret("shows or copies", effect.path, context, config)];
    case "search":
      return [await checkSearch(effect, context, config)];
    case "write":
      return [await checkSecret("writes", effect.path, context, config), change(effect.path, physical)];
    case "touch":
      return [change(effect.path, physicalEntry)];
    case "delete":
      return isAllowedPath(physicalEntry(effect.path))
        ? []
        : [checkDeletion(effect.path, context), change(effect.path, physicalEntry)];
    case "forbidden": {
      const { path, unlessBranch } = effect;
      if (path === undefined) return [effect];
      if ((effect.rule === "stash" || effect.rule === "refs") && isOwnWorktree(path, context)) return [];
      return isScratch(path, context) || (unlessBranch && (await isBranch(path, unlessBranch))) ? [] : [effect];
    }
  }
}

/** An agent's worktree is a repository of its own, so its stash, refs and config are nobody else's. */
function isOwnWorktree(repository: string, context: GuardContext): boolean {
  return zoneOf(physical(repository), context) === "project";
}

/** A repository in a temporary folder shares nothing with the user's, unless it contains their project. */
function isScratch(repository: string, context: GuardContext): boolean {
  const path = physical(repository);
  const { project } = context.bounds();
  return zoneOf(path, context) === "temporary" && !(project && isWithin(project, repositoryAround(path) ?? path));
}
