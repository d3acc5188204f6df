import { clean } from "../../actions/clean.ts";
import { EXIT } from "../../system/errors.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";

export default command({
  summary: "Remove the branches, refs, logs and worktrees of this repository's merged epics",
  examples: ["hekate clean --dry-run", "hekate clean"],
  args: {
    epic: { type: "positional", required: false, description: "Only this epic" },
    "dry-run": { type: "boolean", description: "Only say what would be removed" },
    ...jsonFlag,
  },
  async run(args, context) {
    const dryRun = args["dry-run"] ?? false;
    const outcomes = await clean(context, { epic: args.epic, dryRun });
    const lines = outcomes.flatMap(({ id, action, reason, kept }) => [
      `${id}: ${action}, ${reason}`,
      ...kept.map((line) => `  ${line}`),
    ]);
    report(args.json, { dry_run: dryRun, epics: outcomes }, lines.join("\n") || "There is nothing to clean.");
    return outcomes.some(({ action }) => action === "failed") ? EXIT.failed : EXIT.done;
  },
});
