// The plugin's files, by their paths in its folder. Claude Code loads any plugin in a `skills` folder.

import { version } from "../../../package.json";
import backgroundWork from "./background-work.md" with { type: "text" };

export const MANIFEST = ".claude-plugin/plugin.json";

/** `allowed` are the commands that it may run without asking. */
function skill(fields: Record<string, string | boolean>, allowed: string[], body: string): string {
  const tools = allowed.map((name) => `Bash(hekate ${name}:*)`).join(", ");
  const lines = Object.entries({ ...fields, ...(tools && { "allowed-tools": tools }) }).map(
    ([key, value]) => `${key}: ${JSON.stringify(value)}`,
  );
  return ["---", ...lines, "---", "", body.trim(), ""].join("\n");
}

/** Only a person can call it, so its description is in no request. */
const slashCommand = (description: string, hint: string, allowed: string[], body: string) =>
  skill({ description, "argument-hint": hint, "disable-model-invocation": true }, allowed, body);

/** The only text of the plugin that is in every request. */
const WHEN_TO_USE =
  "Hekate runs coding work in the background and returns one tested branch. Use when the user wants something done in the background or as an epic, asks how that is going, answers its question, or wants it changed or merged.";

/** The prompt hook takes these two commands before any model does. Their text is for when the hooks are off. */
const starts = (flags: string) => `Start this with \`hekate run ${flags} "…"\`, and do not do it yourself: $ARGUMENTS`;

const manifest = {
  name: "hekate",
  version,
  description: "Start, watch and merge Hekate's epics",
  author: { name: "Hekate" },
};

const FILES = {
  [MANIFEST]: `${JSON.stringify(manifest, null, 2)}\n`,
  ".gitignore": "*\n",
  "skills/background-work/SKILL.md": skill(
    { description: WHEN_TO_USE },
    ["status", "report", "diff", "logs"],
    backgroundWork,
  ),
  "skills/epic/SKILL.md": slashCommand("Start an epic in the background", "<what to build>", [], starts("--detach")),
  "skills/task/SKILL.md": slashCommand(
    "Start one task in the background",
    "<what to do>",
    [],
    starts("--detach --single"),
  ),
  "skills/status/SKILL.md": slashCommand(
    "Show how the epics are going",
    "[question]",
    ["status", "report", "logs"],
    "!`hekate status`\n\nTell the user in a few lines how it stands, and first of all what needs them. $ARGUMENTS",
  ),
  "skills/merge/SKILL.md": slashCommand(
    "Merge an epic's result into this branch",
    "[epic]",
    ["report"],
    'Run `hekate report $ARGUMENTS`. If the epic is not complete, or anything is under "Needs a look", tell the user and ask whether to go on. Otherwise run `hekate merge $ARGUMENTS`.',
  ),
};

/** `program` is how a shell calls this binary. */
export function pluginFiles(program: string): [path: string, text: string][] {
  return Object.entries(FILES).map(([path, text]) => [path, text.replace(/(?<=[`(])hekate(?= )/g, () => program)]);
}
