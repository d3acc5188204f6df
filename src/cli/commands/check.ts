import type { Context } from "../../actions/action.ts";
import { check, showCheck } from "../../actions/check.ts";
import { formatOutput, formatScriptResult } from "../../checks/output.ts";
import { openScratch } from "../../setup/scratch.ts";
import { badInput, EXIT } from "../../system/errors.ts";
import { command, jsonFlag } from "../command.ts";
import { exitInterrupted } from "../interrupt.ts";
import { narrate, printJson, report } from "../output.ts";
import { proposeCheck } from "../suggest-check.ts";

const NO_CHECK = "No check applies.";

export default command({
  summary: "Run the project's check; in an agent's worktree, its result is reused for landing",
  examples: ["hekate check", "hekate check --show", "hekate check --suggest"],
  args: {
    show: { type: "boolean", description: "Run nothing; say what would run, and what no check covers" },
    suggest: { type: "boolean", description: "Have a model read the CI files and propose .hekate.toml" },
    yes: { type: "boolean", alias: "y", description: "With --suggest: write the proposal without asking" },
    ...jsonFlag,
  },
  async run({ show, suggest, yes, json }, context) {
    if (show && suggest) throw badInput("--show and --suggest do not go together", "leave one out");
    if (yes && !suggest) throw badInput("--yes is for --suggest", "hekate check --suggest --yes");
    if (show) return printCheck(context, json);
    if (suggest) return offerCheck(context, { yes, json });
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

async function printCheck(context: Context, json: boolean | undefined): Promise<void> {
  const shown = await showCheck(context, {});
  const lines = [
    `Set-up: ${shown.setup ?? "none"}`,
    ...shown.checks.map(({ run, paths }) => `Check: ${run}${paths.length > 0 ? `, for ${paths.join(", ")}` : ""}`),
    ...(shown.checks.length === 0 ? ["Check: none"] : []),
    ...shown.uncovered.map((folder) => `No check covers ${folder}`),
  ];
  report(json, shown, lines.join("\n"));
}

async function offerCheck(context: Context, { yes, json }: { yes: boolean | undefined; json: boolean | undefined }) {
  const stop = () => exitInterrupted("Nothing was changed.");
  await using scratch = openScratch(stop);
  const { Cancelled, interactive } = await import("../wizard/dialogue.ts");
  const declineIfCancelled = (error: unknown) => (error instanceof Cancelled ? false : Promise.reject(error));
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  const agree = async () =>
    yes ||
    (canAsk === true && (await interactive.confirm("Write this to .hekate.toml?", true).catch(declineIfCancelled)));
  const proposal = await proposeCheck(context, scratch.folder, agree);
  const unwritten = `Nothing was changed.${canAsk ? "" : " Pass --yes to write it."}`;
  report(json, proposal, proposal.written ? "Wrote .hekate.toml." : unwritten);
}
