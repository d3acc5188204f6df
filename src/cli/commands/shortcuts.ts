import { readShortcuts } from "../../actions/shortcuts.ts";
import { LAYERS } from "../../shortcuts/modes.ts";
import { count, oneLine } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";

export default command({
  summary: "List the ~shortcuts, or print what one of them gives the model",
  examples: [
    "hekate shortcuts",
    "hekate shortcuts '~reviewer'",
    "hekate shortcuts '~handbook#releases'",
    "hekate shortcuts --mode exec --agent reviewer",
  ],
  args: {
    name: {
      type: "positional",
      required: false,
      description: "~name, ~type:name or ~layer:type:name, and maybe #section",
    },
    mode: { type: "string", description: "List only the types of plan, exec or discover" },
    agent: { type: "string", description: "List what this agent sees" },
    layer: { type: "string", description: `List only one layer: ${LAYERS.join(", ")}` },
    domain: { type: "string", description: "List only one domain" },
    archived: { type: "boolean", description: "List archived entities too" },
    ...jsonFlag,
  },
  async run({ name, mode, agent, layer, domain, archived, json }, context) {
    const found = await readShortcuts(context, { name, mode, agent, layer, domain, archived });
    if (found.bundle) return report(json, found.bundle, found.bundle.bundle);
    const { list, rows, tally, total } = found;
    const { skipped } = list;
    const hidden = total - rows.length;
    const summary =
      total === 0
        ? "No shortcuts yet. Add a Markdown file with a description in its frontmatter to .claude/agents, .claude/commands or .claude/skills."
        : `${tally || "None"}${hidden > 0 ? `; ${hidden} more archived or filtered out` : ""}.`;
    const faults = skipped.map(({ path, reason }) => `  ${oneLine(path, 400)}: ${oneLine(reason, 400)}`);
    const skips = faults.length > 0 && [`Skipped ${count(faults.length, "file")}:`, ...faults].join("\n");
    report(json, list, [columns(rows), summary, skips].filter(Boolean).join("\n\n"));
  },
});
