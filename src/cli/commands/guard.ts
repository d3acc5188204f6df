import { configFrom, loadConfig } from "../../config/config.ts";
import { guardContextAt, repositoryAround } from "../../guard/context.ts";
import { evaluateToolCall } from "../../guard/evaluate.ts";
import { environment } from "../../system/environment.ts";
import { badInput, EXIT, explain } from "../../system/errors.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

const EXIT_CODES = { allow: EXIT.done, deny: EXIT.failed, ask: EXIT.needsPerson };

export default command({
  summary: "Explain the guard's verdict on a command, without running it",
  examples: ['hekate guard "rm -rf node_modules"', 'hekate guard --agent "git stash"', "hekate guard --tool Read .env"],
  args: {
    command: {
      type: "positional",
      required: true,
      valueHint: '"<command>"',
      description: "A shell command, or the path for a file tool",
    },
    agent: { type: "boolean", description: "Judge it for an agent whose worktree is this repository" },
    tool: {
      type: "enum",
      options: ["Bash", "Read", "Edit", "Write", "Grep"],
      default: "Bash",
      description: "The tool that is called; by default Bash",
    },
    ...jsonFlag,
  },
  async run({ command: text, agent, tool, json }) {
    if (text.trim() === "")
      throw badInput("there is no command to judge", 'give one in quotes: hekate guard "rm -rf dist"');
    const cwd = process.cwd();
    const { role = agent ? "agent" : undefined, worktree = repositoryAround(cwd) } = environment();
    const input = { command: text, file_path: text, path: text };
    const found = await evaluateToolCall(
      { tool, input },
      guardContextAt(cwd, role ? { role, worktree } : undefined),
      guardConfig(),
    );
    const { rule = null, reason = "No rule of the guard stands against it." } = found.verdict === "allow" ? {} : found;
    report(json, { verdict: found.verdict, rule, reason }, `${found.verdict}: ${reason}`);
    return EXIT_CODES[found.verdict];
  },
});

/** As in the hook, a broken config leaves the guard on its defaults. */
function guardConfig() {
  try {
    return loadConfig().guard;
  } catch (error) {
    narrate.warn(`${explain(error)}; until that is mended, the guard uses its defaults`);
    return configFrom({}).guard;
  }
}
