import type { Command } from "./command.ts";
import { COMMANDS, GROUPS } from "./commands.ts";
import { columns } from "./output.ts";
import { aliasOf } from "./parse.ts";
import { spell, usageLine } from "./usage.ts";

const indent = (text: string) => text.replace(/^/gm, "  ");

const EVERY_DAY = ["run", "status", "wait", "tell", "approve", "diff", "try", "merge"];

export async function overview(): Promise<string> {
  const usual = await Promise.all(EVERY_DAY.map(async (name) => [name, (await COMMANDS.get(name)?.())?.summary ?? ""]));
  const rest = Object.entries(GROUPS).map(([title, commands]) => [
    `${title}:`,
    Object.keys(commands)
      .filter((name) => !EVERY_DAY.includes(name))
      .join(", "),
  ]);
  return [
    "Hekate turns an epic into one tested branch, with parallel Claude Code agents.",
    "\nUsage: hekate COMMAND [--help]\n       hekate --version",
    `\n${indent(columns(usual))}\n`,
    columns(rest),
    '\nStart with: hekate init, then type "create epic: …" in Claude Code.',
  ].join("\n");
}

export function helpFor(name: string, command: Command): string {
  const rows = Object.entries(command.args).map(([key, arg]) => {
    const alias = aliasOf(arg);
    return [`${spell(key, arg)}${alias ? `, -${alias}` : ""}`, arg.description ?? ""];
  });
  return [
    command.summary,
    `Usage: ${usageLine(name, command.args)}`,
    ...(rows.length > 0 ? [indent(columns(rows))] : []),
    `Examples:\n${indent(command.examples.join("\n"))}`,
  ].join("\n\n");
}
