import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { findNodeAtLocation, type Node } from "jsonc-parser/lib/esm/main.js";
import { jsonTree } from "../config/json.ts";
import { paths } from "../config/paths.ts";
import { lineAt } from "../config/read-text.ts";
import { badInput, explain, messageOf } from "../system/errors.ts";

export const SCOPES = ["user", "project"] as const;
export type Scope = (typeof SCOPES)[number];

/** Claude Code's settings files, in order of precedence, lowest first. */
export const settingsPaths = {
  user: () => resolve(paths.claudeDir(), "settings.json"),
  shared: (checkout: string) => join(checkout, ".claude", "settings.json"),
  project: (checkout: string) => join(checkout, ".claude", "settings.local.json"),
};

const IGNORED = "correct that line; until then Claude Code ignores the whole file, and Hekate leaves it alone";

/** As strict as Claude Code, which silently ignores a file that it cannot parse. */
export function settingsTree(text: string, path = "settings"): Node {
  // A byte-order mark becomes a space, so that offsets still match the text that will be edited.
  const root = jsonTree(text.replace(/^\uFEFF/, " "), path, IGNORED, { disallowComments: true });
  const refuse = (node: Node, rule: string) => badInput(`${path}:${lineAt(text, node.offset)}: ${rule}`, IGNORED);
  if (root.type !== "object") throw refuse(root, "the settings must be a JSON object");
  const hooks = findNodeAtLocation(root, ["hooks"]);
  if (hooks && hooks.type !== "object") throw refuse(hooks, "hooks must be an object with a list for each event");
  for (const { children: [event, groups] = [] } of hooks?.children ?? []) {
    if (groups && groups.type !== "array") throw refuse(groups, `hooks.${event?.value} must be a list`);
  }
  return root;
}

export const NO_SETTINGS = "{}\n";

/** The validated text, with any byte-order mark, so that an edit changes no other byte. Missing or blank is `{}`. */
export function readSettings(path: string): string {
  if (!existsSync(path)) return NO_SETTINGS;
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if (error instanceof TypeError) throw badInput(`${path}:1: this is not UTF-8 text`, "save the file as UTF-8");
    throw badInput(`cannot read ${path}: ${messageOf(error)}`, "check the file and its permissions");
  }
  if (text.trim() === "") return NO_SETTINGS;
  settingsTree(text, path);
  return text;
}

/** For a file that will not be edited. An invalid one counts as empty, as it does for Claude Code. */
export function peekSettings(path: string): { path: string; text: string; fault?: string } {
  try {
    return { path, text: readSettings(path) };
  } catch (error) {
    return { path, text: NO_SETTINGS, fault: explain(error) };
  }
}
