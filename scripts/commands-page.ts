// Writes docs/commands.md from the commands themselves.
import { join } from "node:path";
import { GROUPS } from "../src/cli/commands.ts";
import { helpFor } from "../src/cli/help.ts";
import { root } from "./compile.ts";

export const pagePath = join(root, "docs", "commands.md");

export async function commandsPage(): Promise<string> {
  const parts = [
    "# Commands",
    "This is each command's `--help`. [Epics](epics.md#for-scripts) has the exit codes and the JSON.",
    "<!-- Written by: node scripts/bun.mjs scripts/commands-page.ts -->",
  ];
  for (const [title, commands] of Object.entries(GROUPS)) {
    parts.push(`## ${title}`);
    for (const [name, load] of Object.entries(commands)) {
      parts.push(`### ${name}`, `\`\`\`text\n${helpFor(name, await load())}\n\`\`\``);
    }
  }
  return `${parts.join("\n\n")}\n`;
}

if (import.meta.main) await Bun.write(pagePath, await commandsPage());
