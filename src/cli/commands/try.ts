import { openReconciled } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { tryEpic } from "../../actions/try.ts";
import { formatScriptResult } from "../../checks/run-check.ts";
import { EXIT } from "../../system/errors.ts";
import { shellQuote } from "../../system/text.ts";
import { requireUncleaned } from "../../tasks/result-commit.ts";
import { slotEnvironment } from "../../worktrees/run-script.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

export default command({
  summary: "Set up a worktree of an epic's result, and print its path",
  examples: ['cd "$(hekate try oauth)"'],
  args: { ...epicArgument, ...jsonFlag },
  async run(args) {
    const { db, config } = await openReconciled();
    const epic = await findEpic(db, args.epic);
    await requireUncleaned(epic);
    if (epic.status !== "complete") narrate.warn(`${epic.id} is ${epic.status}, so this is only what has landed`);
    if (epic.recipe.setup) narrate.log("Setting it up…");
    const { worktree, commit, setup, kept } = await tryEpic(config, epic);
    for (const other of kept) narrate.log(`${other} holds your changes to an earlier result, and stays as it is.`);
    if (setup?.passed === false)
      narrate.error(`the worktree is there, but its set-up failed:\n${formatScriptResult(setup, 3000)}`);

    const env = slotEnvironment({ config, epic, worktree });
    const settings = Object.entries(env).map(([name, value = ""]) => `${name}=${shellQuote(value)}`);
    if (Object.keys(epic.recipe.env).length > 0) narrate.log(`It was set up with: export ${settings.join(" ")}`);
    report(args.json, { id: epic.id, path: worktree, commit, env }, worktree);
    return setup?.passed === false ? EXIT.failed : EXIT.done;
  },
});
