import { type Choice, takeover } from "../../actions/takeover.ts";
import { badInput } from "../../system/errors.ts";
import { taskArgument } from "../arguments.ts";
import { command } from "../command.ts";
import { print } from "../output.ts";

export default command({
  summary: "Stop a task's agent, and go on with its conversation yourself",
  examples: ["hekate takeover oauth.tokens", "hekate takeover oauth.tokens --land"],
  args: {
    ...taskArgument,
    land: { type: "boolean", description: "On exit, verify and land the result without asking" },
    "hand-back": { type: "boolean", description: "On exit, give the task back to its agent without asking" },
  },
  async run(args, context) {
    if (args.land && args["hand-back"]) throw badInput("--land and --hand-back exclude each other", "give one");
    const chosen = args.land ? "land" : args["hand-back"] ? "hand back" : undefined;
    if (!chosen && !process.stdin.isTTY) {
      throw badInput("there is no terminal at which to ask what becomes of the result", "give --land or --hand-back");
    }
    const choose = async () => chosen ?? (await askChoice());
    const { id, state, reason } = await takeover({ ...context, choose }, { task: args.task });
    print(state === "ready" ? `${id} goes back to its agent${reason && `: ${reason}`}.` : `${id}: ${reason}.`);
  },
});

/** Ctrl-C hands it back, which loses nothing. */
async function askChoice(): Promise<Choice> {
  const { select } = await import("@clack/prompts");
  const answer = await select<Choice>({
    message: "What becomes of the result?",
    output: process.stderr,
    options: [
      { value: "land", label: "Land it", hint: "after the check and the review" },
      { value: "hand back", label: "Hand it back to the agent" },
    ],
  });
  return answer === "land" ? answer : "hand back";
}
