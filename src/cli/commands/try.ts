import { tryEpic } from "../../actions/try.ts";
import { formatScriptResult } from "../../checks/run-check.ts";
import { EXIT } from "../../system/errors.ts";
import { shellQuote } from "../../system/text.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

export default command({
  summary: "Set up a worktree of an epic's result, and print its path",
  examples: ['cd "$(hekate try oauth)"'],
  args: { ...epicArgument, ...jsonFlag },
  async run({ epic, json }, context) {
    const { id, path, commit, env, setup, kept, hasOwnEnv } = await tryEpic(context, { epic });
    for (const other of kept) narrate.log(`${other} holds your changes to an earlier result, and stays as it is.`);
    if (setup?.passed === false)
      narrate.error(`the worktree is there, but its set-up failed:\n${formatScriptResult(setup, 3000)}`);

    const settings = Object.entries(env).map(([name, value = ""]) => `${name}=${shellQuote(value)}`);
    if (hasOwnEnv) narrate.log(`It was set up with: export ${settings.join(" ")}`);
    report(json, { id, path, commit, env }, path);
    return setup?.passed === false ? EXIT.failed : EXIT.done;
  },
});
