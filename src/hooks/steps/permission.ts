import { guardContextAt, zoneOf } from "../../guard/context.ts";
import { physical } from "../../guard/disk.ts";
import { effectsOf } from "../../guard/tools.ts";
import { environment } from "../../system/environment.ts";
import type { Step } from "../call.ts";

const TIME_LIMIT_MS = 3000;

/**
 * Claude Code asks before it changes `.npmrc`, `.vscode/` and other settings, and an agent has nobody to ask. This
 * permits a call that changes only its own files. The guard and the deny rules have passed the call by now.
 */
export const permitOwnFiles: Step = async ({ payload, inside }) => {
  const { tool_name: tool, tool_input: input } = payload;
  if (!tool || !inside?.worktree) return undefined;
  // A question that an `ask` rule raised comes without suggestions, and is meant for a person.
  if (!payload.permission_suggestions) return undefined;
  if (environment().permitsTools && !tool.startsWith("mcp__")) return { permit: true };
  const context = guardContextAt(payload.cwd, inside);
  const effects = await effectsOf({ tool, input }, context, performance.now() + TIME_LIMIT_MS);
  const zones = effects
    .flatMap((effect) =>
      effect.kind === "write" || effect.kind === "touch" || effect.kind === "delete" ? effect.path : [],
    )
    .filter((path) => !path.startsWith("/dev/"))
    .map((path) => zoneOf(physical(path), context));
  const isOwn = zones.length > 0 && zones.every((zone) => zone === "project" || zone === "temporary");
  return isOwn ? { permit: true } : undefined;
};
