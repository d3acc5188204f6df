import * as v from "valibot";
import { configFrom } from "../config/config.ts";
import { guardContextAt, repositoryAround } from "../guard/context.ts";
import { evaluateToolCall } from "../guard/evaluate.ts";
import { badInput, explain } from "../system/errors.ts";
import { action, type Context, option } from "./action.ts";

export const TOOLS = ["Bash", "Read", "Edit", "Write", "Grep"] as const;

/** The guard's verdict on a command or a path. Nothing is run. */
export const explainGuard = action({
  input: { text: v.string(), tool: v.optional(v.picklist(TOOLS), "Bash"), asAgent: option },
  agents: "allowed",
  async run(context, { text, tool, asAgent }) {
    if (text.trim() === "")
      throw badInput("there is no command to judge", 'give one in quotes: hekate guard "rm -rf dist"');
    const { cwd, actor } = context;
    const agent = actor.kind === "agent" ? actor : asAgent ? { role: "agent", worktree: undefined } : undefined;
    const inside = agent && { role: agent.role, worktree: agent.worktree ?? repositoryAround(cwd) };
    const input = { command: text, file_path: text, path: text };
    const found = await evaluateToolCall({ tool, input }, guardContextAt(cwd, inside), guardConfig(context));
    const { rule = null, reason = "No rule of the guard stands against it." } = found.verdict === "allow" ? {} : found;
    return { verdict: found.verdict, rule, reason };
  },
});

/** As in the hook, a broken config leaves the guard on its defaults. */
function guardConfig(context: Context) {
  try {
    return context.config.guard;
  } catch (error) {
    context.progress?.warn(`${explain(error)}; until that is fixed, the guard uses its defaults`);
    return configFrom({}).guard;
  }
}
