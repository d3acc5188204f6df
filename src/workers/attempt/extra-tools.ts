// A tool's description is paid for in every request, so an agent gets the larger ones only where they can be of use.

import { join } from "node:path";
import type { ExtraTool } from "../../config/schema.ts";
import { gitList } from "../../git/git.ts";
import { readUserFile } from "../../system/decode.ts";
import { namesIn } from "../../system/files.ts";
import type { Workspace } from "./workspace.ts";

/** A task this hard is long enough for a subagent to save it context. */
const HARD = 8;

export async function extraToolsFor({ config, project: epic, task, worktree }: Workspace): Promise<ExtraTool[]> {
  const has = (folder: string) => namesIn(join(worktree, ".claude", folder)).length > 0;
  const instructions = ["CLAUDE.md", "AGENTS.md"].map((name) => readUserFile(join(worktree, name)));
  const said = [epic.request, task.description, ...task.files, ...instructions].join("\n");
  const hasNotebooks = async () => (await gitList(worktree, ["ls-files", "-z", "--", "*.ipynb"])).length > 0;
  // A shortcut such as `~reviewer` may load an agent or a skill.
  const hasShortcut = /(?:^|\s)~\w/.test(`${epic.request} ${task.description}`);
  const wanted = {
    subagents: task.complexity >= HARD || hasShortcut || has("agents") || /\bsub-?agents?\b/i.test(said),
    skills: hasShortcut || has("skills") || has("commands") || /\bskills?\b/i.test(said),
    notebooks: /\.ipynb\b|\bnotebooks?\b|\bjupyter\b/i.test(said) || (await hasNotebooks()),
  };
  return (["subagents", "skills", "notebooks"] as const).filter(
    (tool) => wanted[tool] || config.agents.tools.includes(tool),
  );
}
