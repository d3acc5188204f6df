// A run is started without the user's settings, which is the only way to leave out their hooks. This reads back the
// parts that an agent should keep.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { paths, userHome, withHome } from "../config/paths.ts";
import { readUserFile } from "../system/decode.ts";
import { environment } from "../system/environment.ts";
import { parseJson } from "../system/files.ts";

/** Commands by which Claude Code renews a cloud's credentials. */
const CLOUD_LOGINS = ["awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh"];

const settingsSchema = v.fallback(
  v.object({
    permissions: v.fallback(v.object({ deny: v.fallback(v.array(v.string()), []) }), { deny: [] }),
    env: v.fallback(v.record(v.string(), v.pipe(v.unknown(), v.transform(String))), {}),
  }),
  { permissions: { deny: [] }, env: {} },
);

/** Claude Code creates this file at its first run. */
export const accountFile = () => join(environment().variables.CLAUDE_CONFIG_DIR || userHome(), ".claude.json");

const readJson = (path: string) => parseJson(readUserFile(path) ?? "");

/** The deny rules and variables of the user's own settings and of their local ones for this checkout. */
export function userSettings(checkout: string): { deny: string[]; env: Record<string, string> } {
  const files = [join(paths.claudeDir(), "settings.json"), join(checkout, ".claude", "settings.local.json")];
  const settings = files.map((file) => v.parse(settingsSchema, readJson(file)));
  return {
    deny: settings.flatMap(({ permissions }) => permissions.deny),
    env: Object.fromEntries(settings.flatMap(({ env }) => Object.entries(env))),
  };
}

export function cloudLogins(): Record<string, unknown> {
  const settings = v.parse(
    v.fallback(v.record(v.string(), v.unknown()), {}),
    readJson(join(paths.claudeDir(), "settings.json")),
  );
  return Object.fromEntries(CLOUD_LOGINS.map((name) => [name, settings[name]]));
}

/** The user's own CLAUDE.md and rules, and the checkout's CLAUDE.local.md, with the Markdown files that they import. */
export function userInstructions(checkout: string): string {
  const cwd = join(paths.claudeDir(), "rules");
  const rules = existsSync(cwd) ? [...new Bun.Glob("**/*.md").scanSync({ cwd, absolute: true })] : [];
  const files = new Set([join(paths.claudeDir(), "CLAUDE.md"), ...rules.sort(), join(checkout, "CLAUDE.local.md")]);
  const texts: string[] = [];
  for (const file of files) {
    const text = readUserFile(file)?.trim();
    if (!text) continue;
    texts.push(`The user's instructions in ${file}:\n\n${text}`);
    for (const [, name = ""] of text.matchAll(/(?:^|\s)@(\S+\.md)\b/g)) {
      files.add(resolve(dirname(file), withHome(name)));
    }
  }
  return texts.join("\n\n");
}

const serversSchema = v.fallback(v.object({ mcpServers: v.record(v.string(), v.unknown()) }), { mcpServers: {} });
const projectsSchema = v.fallback(v.object({ projects: v.record(v.string(), serversSchema) }), { projects: {} });

/** The definitions of the named MCP servers, from wherever Claude Code keeps them for this checkout. */
export function mcpServers(checkout: string, names: string[]): Record<string, unknown> {
  if (names.length === 0) return {};
  const account = readJson(accountFile());
  const known = {
    ...v.parse(serversSchema, account).mcpServers,
    ...v.parse(serversSchema, readJson(join(checkout, ".mcp.json"))).mcpServers,
    ...v.parse(projectsSchema, account).projects[checkout]?.mcpServers,
  };
  return Object.fromEntries(Object.entries(known).filter(([name]) => names.includes(name)));
}
