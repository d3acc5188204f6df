import { continueSession } from "../../actions/continue.ts";
import { EXIT } from "../../system/errors.ts";
import { command } from "../command.ts";

export default command({
  summary: "Resume your latest Claude Code session here on another provider",
  examples: ["hekate continue", 'hekate continue --provider glm "go on with the migration"'],
  args: {
    prompt: { type: "positional", required: false, valueHint: '"<prompt>"', description: "What to say first" },
    provider: { type: "string", valueHint: "NAME", description: "By default the strongest that is not out" },
    session: { type: "string", valueHint: "ID", description: "This session, in place of the latest" },
  },
  async run({ prompt, provider, session }, context) {
    const { exitCode } = await continueSession(context, { prompt, provider, session });
    return exitCode === 0 ? EXIT.done : EXIT.failed;
  },
});
