import type { GuardConfig, Rule } from "../config/guard.ts";
import { isWithin } from "../system/files.ts";
import { type GuardContext, repositoryAround, zoneOf } from "./context.ts";
import { physical, physicalEntry } from "./disk.ts";
import { type Act, Unreadable } from "./effects.ts";
import { isAllowedBy, isDeniedBy, matchesPath } from "./patterns.ts";
import { isBranch } from "./repository.ts";
import { objectToChange } from "./rules/confinement.ts";
import { objectToDeletion } from "./rules/deletion.ts";
import { objectToSearch, objectToSecret } from "./rules/secrets.ts";
import { reasonFor, type Violation } from "./rules/violation.ts";
import { isUnknown } from "./symbols.ts";
import { actsOf, type ToolCall } from "./tools.ts";

export type GuardDecision = { verdict: "allow" } | { verdict: "ask" | "deny"; rule: Violation["rule"]; reason: string };

/** A hook that runs out of time lets the tool run, so the guard gives its own verdict long before that. */
const TIME_LIMIT_MS = 3000;

const FOR_EVERYONE: Rule[] = ["delete", "secrets", "git", "unreadable"];

/** Judges a tool call without running any of it. A denial anywhere in it outweighs a question. */
export async function evaluateToolCall(
  call: ToolCall,
  scene: GuardContext,
  config: GuardConfig,
  limitMs = TIME_LIMIT_MS,
): Promise<GuardDecision> {
  let verdict: GuardDecision = { verdict: "allow" };
  if (config.scope === "agents" && !scene.agent) return verdict;
  const deadline = performance.now() + limitMs;
  const holds = ({ rule }: Violation) =>
    rule === "config" || (!config.off.includes(rule) && (scene.agent || FOR_EVERYONE.includes(rule)));
  const stop = (objection: Violation, argv: string[] = []): GuardDecision => ({
    verdict: objection.rule === "git" && !scene.agent ? "ask" : "deny",
    rule: objection.rule,
    reason: reasonFor(objection, call.tool, argv, scene),
  });

  try {
    const cleared = new Set<string>();
    for (const act of await actsOf(call, scene, deadline)) {
      if (performance.now() > deadline) throw new Unreadable("it takes too long to read");
      if (act.kind !== "run" && config.allow.some((pattern) => isAllowedBy(pattern, act.argv, scene))) continue;
      const key = act.kind === "run" ? undefined : JSON.stringify({ ...act, argv: undefined });
      if (key && cleared.has(key)) continue;
      if (key) cleared.add(key);
      const objection = (await objectionsTo(act, scene, config)).find((found) => found && holds(found));
      if (objection) verdict = stop(objection, act.argv);
      if (verdict.verdict === "deny") break;
    }
    return verdict;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const objection: Violation = { rule: "unreadable", what: `cannot be checked, because ${error.message}` };
    return holds(objection) ? stop(objection) : verdict;
  }
}

async function objectionsTo(act: Act, scene: GuardContext, config: GuardConfig): Promise<(Violation | undefined)[]> {
  const isOpen = (path: string) => !isUnknown(path) && matchesPath(config.allow_paths, path, scene);
  const change = (given: string, resolve: (path: string) => string) =>
    scene.agent && !isOpen(resolve(given)) ? objectToChange(given, resolve(given), scene) : undefined;

  switch (act.kind) {
    case "run": {
      const pattern = config.deny.find((denied) => isDeniedBy(denied, act.argv, scene));
      return pattern ? [{ rule: "config", what: `matches "${pattern}", which the user's config denies` }] : [];
    }
    case "read":
      return [await objectToSecret("shows or copies", act.path, scene, config)];
    case "search":
      return [await objectToSearch(act, scene, config)];
    case "write":
      return [await objectToSecret("writes", act.path, scene, config), change(act.path, physical)];
    case "touch":
      return [change(act.path, physicalEntry)];
    case "delete":
      return isOpen(physicalEntry(act.path))
        ? []
        : [objectToDeletion(act.path, scene), change(act.path, physicalEntry)];
    case "attach": {
      const attaches = scene.agent && !isScratch(act.path, scene) && (await isBranch(act.path, act.name));
      const remedy = "Look at it with `git switch --detach`, or take files from it with `git restore --source`.";
      return attaches
        ? [{ rule: "refs", what: `checks out the branch ${act.name}, which your commits would then move`, remedy }]
        : [];
    }
    case "breach":
      return act.path !== undefined && isScratch(act.path, scene) ? [] : [act];
  }
}

/** A repository in a temporary folder shares nothing with the user's, unless their project is a part of it. */
function isScratch(repository: string, scene: GuardContext): boolean {
  const [path, { project }] = [physical(repository), scene.bounds()];
  return zoneOf(path, scene) === "temporary" && !(project && isWithin(project, repositoryAround(path) ?? path));
}
