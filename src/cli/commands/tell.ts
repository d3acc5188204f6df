import { openHome } from "../../actions/context.ts";
import { findTask } from "../../actions/resolve-id.ts";
import { badInput } from "../../system/errors.ts";
import { tellTask } from "../../tasks/steering.ts";
import { taskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { reportSteered } from "../view/steered.ts";

/** It must fit in what a hook may inject. */
const MAX_LENGTH = 6000;

export default command({
  summary: "Send a message to a task's agent, or answer its question",
  examples: ['hekate tell oauth.tokens "use the existing Redis client"'],
  args: {
    ...taskArgument,
    message: { type: "positional", required: true, valueHint: '"<message>"', description: "What to tell it" },
    ...jsonFlag,
  },
  async run(args) {
    const home = openHome();
    if (!args.message.trim()) throw badInput("the message is empty", 'as in hekate tell TASK "use tabs"');
    if (args.message.length > MAX_LENGTH)
      throw badInput(`the message is over ${MAX_LENGTH} characters`, "put it in a file, and tell the agent its path");
    const task = await findTask(home.db, args.task);
    const when = tellTask(home.db, task.id, args.message);
    await reportSteered(home, task.epicId, args.json, `The agent of ${task.id} reads it ${when}.`);
  },
});
