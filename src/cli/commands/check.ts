import { check } from "../../actions/check.ts";
import { formatOutput, formatScriptResult } from "../../checks/output.ts";
import { EXIT } from "../../system/errors.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, printJson, report } from "../output.ts";

const NO_CHECK = "No check applies.";

export default command({
  summary: "Run the project's check; in an agent's worktree, its result is reused for landing",
  examples: ["hekate check"],
  args: { ...jsonFlag },
  async run({ json }, context) {
    const { where, result } = await check(context, { outputToStderr: json });
    const { passed = true, cached = false, command = null } = result ?? {};
    const verdict = `The check ${passed ? "passed" : "failed"}${cached ? ", as it last did on these same files" : ""}.`;
    if (where === "snapshot") {
      const text = result ? `${formatScriptResult(result, 20_000)}\n${verdict}` : NO_CHECK;
      report(json, { passed, cached, command, output: result ? formatOutput(result, 20_000) : "" }, text);
    } else if (json) printJson(result);
    else narrate.log(command === null ? NO_CHECK : verdict);
    return passed ? EXIT.done : EXIT.failed;
  },
});
