// These steps run on every prompt and every tool call, so each loads its code only after a cheap test.

import type { Session } from "../../shortcuts/session.ts";
import type { ToolLoad } from "../../shortcuts/tool-loads.ts";
import { environment } from "../../system/environment.ts";
import type { HookCall, Step } from "../call.ts";

export const loadShortcuts: Step = async (call) => {
  const { prompt } = call.payload;
  if (call.inside || !prompt || !/(?<![\w/~])~[^\s/~]/.test(prompt)) return undefined;
  const mentions = (await import("../../shortcuts/mentions.ts")).mentionsIn(prompt);
  if (mentions.length === 0) return undefined;
  const { answerPrompt } = await import("../../shortcuts/prompt.ts");
  return answerPrompt(mentions, await registryOf(call), sessionOf(call));
};

export const noteExecutable: Step = async (call) => {
  const load = usesShortcuts(call) && (await toolLoadOf(call));
  if (!load) return undefined;
  const { noteToolLoad } = await import("../../shortcuts/tool-loads.ts");
  const context = noteToolLoad(load, await placeOf(call), sessionOf(call), call.inside?.worktree);
  return context ? { context } : undefined;
};

export const pointAtShortcuts: Step = async (call) => {
  if (!usesShortcuts(call)) return undefined;
  const { startingContext } = await import("../../shortcuts/pointer.ts");
  const context = startingContext(await registryOf(call), sessionOf(call), call.payload.source);
  return context ? { context } : undefined;
};

/** A reviewer or a summariser must judge by its own prompt alone. */
function usesShortcuts({ inside }: HookCall): boolean {
  return !inside || inside.role === "agent" || inside.role === "planner";
}

async function toolLoadOf({ payload: { tool_name, tool_input, cwd } }: HookCall): Promise<ToolLoad | undefined> {
  const { file_path: file, command, skill = command } = tool_input;
  if (tool_name === "Skill" && typeof skill === "string") return { detection: "skill", skill };
  if (tool_name === "Read" && typeof file === "string" && /\.(md|mdc|markdown)$/i.test(file)) {
    return { detection: "read", files: [file.startsWith("/") ? file : `${cwd}/${file}`] };
  }
  if (tool_name !== "Bash" || typeof command !== "string") return undefined;
  if (!/\.(md|mdc|markdown)\b|\sshortcuts\s/i.test(command)) return undefined;
  const loads = (await import("../../shortcuts/shell-loads.ts")).loadsInShell(command, cwd);
  return loads.files.length + loads.mentions.length > 0 ? { detection: "bash", ...loads } : undefined;
}

function sessionOf({ payload, inside, read, write }: HookCall): Session {
  const audience = !inside ? "person" : inside.role === "planner" ? "planner" : "agent";
  return { id: payload.session_id, task: inside?.task, audience, read, write };
}

async function placeOf({ payload, inside, config }: HookCall) {
  const { placeAt } = await import("../../shortcuts/sources.ts");
  // The user's checkout, because a worktree lacks the files that they have not committed.
  return placeAt((inside && environment().checkout) || payload.cwd, config().shortcuts.folders);
}

async function registryOf(call: HookCall) {
  return (await import("../../shortcuts/registry.ts")).loadRegistry(await placeOf(call));
}
