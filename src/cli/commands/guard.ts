import { explainGuard, TOOLS } from "../../actions/guard.ts";
import { EXIT } from "../../system/errors.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";

const EXIT_CODES = { allow: EXIT.done, deny: EXIT.failed, ask: EXIT.needsPerson };

export default command({
  summary: "Explain the guard's verdict on a command, without running it",
  examples: ['hekate guard "rm -rf node_modules"', 'hekate guard --agent "git push"', "hekate guard --tool Read .env"],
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
      options: [...TOOLS],
      default: "Bash",
      description: "The tool that is called; by default Bash",
    },
    ...jsonFlag,
  },
  async run({ command: text, agent, tool, json }, context) {
    const decision = await explainGuard(context, { text, tool, asAgent: agent });
    report(json, decision, `${decision.verdict}: ${decision.reason}`);
    return EXIT_CODES[decision.verdict];
  },
});
