import type { Command } from "./command.ts";
import { GROUPS } from "./commands.ts";
import { columns } from "./output.ts";
import { aliasOf } from "./parse.ts";
import { spell, usageLine } from "./usage.ts";

const indent = (text: string) => text.replace(/^/gm, "  ");

export async function overview(): Promise<string> {
  const rows: string[][] = [];
  for (const [title, commands] of Object.entries(GROUPS)) {
    rows.push(["", ""], [`${title}:`, ""]);
    for (const [name, load] of Object.entries(commands)) rows.push([`  ${name}`, (await load()).summary]);
  }
  return [
    "Hekate turns an epic into one tested branch, with parallel Claude Code agents.",
    "\nUsage: hekate COMMAND [--help]\n       hekate --version",
    columns(rows),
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
