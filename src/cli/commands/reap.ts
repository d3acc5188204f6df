import { reap } from "../../actions/reap.ts";
import { command, jsonFlag } from "../command.ts";
import { report } from "../output.ts";

export default command({
  summary: "End orphaned agents, save their work, clear what crashes left, and restart what should run",
  examples: ["hekate reap --dry-run", "hekate reap"],
  args: { "dry-run": { type: "boolean", description: "Say what it would do, and do nothing" }, ...jsonFlag },
  async run(args, context) {
    const dryRun = args["dry-run"] ?? false;
    const actions = await reap(context, { dryRun });
    const lines = actions.map(({ text }) => `${dryRun ? "would" : "did"} ${text}`);
    report(args.json, { dry_run: dryRun, actions }, lines.join("\n") || "Nothing to do.");
  },
});
