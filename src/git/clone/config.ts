// A worktree's config is a copy of the settings that hold in the user's checkout. Including their file would not do:
// `includeIf "gitdir:…"` would no longer match, and settings that name their folders would lead back there.
import { join, resolve } from "node:path";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { gitList } from "../git.ts";
import type { Repository } from "../repository.ts";
import { originOf, recordPath, updateOrigin } from "./origin.ts";

/** The value is null for a key that stands alone, which git reads as true. */
export type Setting = [key: string, value: string | null];

/** `outer` is the system's and the global config, which git reads in a worktree too. */
export type Settings = { outer: Setting[]; local: Setting[] };

/** These describe how one repository is laid out or kept, and are not true of another. */
const NOT_COPIED = [
  /^include(if)?\./,
  /^extensions\.(?!objectformat$|partialclone$)/,
  /^core\.(repositoryformatversion|bare|worktree|hookspath|sparsecheckout(cone)?)$/,
  /^index\.sparse$/,
];

const OWN: Setting[] = [
  ["core.bare", "false"],
  ["core.sparsecheckout", "false"],
  // Nothing may go on running in a worktree after its agent, and it does not live long enough to need packing.
  ["core.fsmonitor", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

function parseSetting(entry: string): Setting {
  const [key = "", ...lines] = entry.split("\n");
  return [key, lines.length > 0 ? lines.join("\n") : null];
}

/** The settings that hold in a folder, with every include followed. */
export async function readSettings(cwd: string): Promise<Settings> {
  const fields = await gitList(cwd, ["config", "--list", "--show-scope", "-z"], { asUser: true });
  const settings: Settings = { outer: [], local: [] };
  for (let at = 0; at < fields.length; at += 2) {
    const [scope, entry = ""] = fields.slice(at, at + 2);
    if (scope === "command") continue;
    settings[scope === "local" || scope === "worktree" ? "local" : "outer"].push(parseSetting(entry));
  }
  return settings;
}

export function settingOf({ outer, local }: Settings, wanted: string): string | undefined {
  return [...outer, ...local].findLast(([key]) => key === wanted)?.[1] ?? undefined;
}

/** Replaces a worktree's config. The user's settings go over those that set-up made. */
export async function copySettings(repository: Repository, worktree: string, settings: Settings, hooksPath?: string) {
  const write = (conditional: Setting[]) => {
    const copied = [...conditional, ...settings.local].map((setting) => withAbsolutePath(repository, setting));
    const all = [...(originOf(worktree)?.fromSetup ?? []), ...copied].filter(isCopied);
    const version = all.some(([key]) => key.startsWith("extensions.")) ? "1" : "0";
    const fixed: Setting[] = [["core.repositoryformatversion", version], ...OWN];
    if (hooksPath) fixed.push(["core.hookspath", hooksPath]);
    const isFixed = ([key]: Setting) => fixed.some(([own]) => own === key);
    const text = configText([...all.filter((setting) => !isFixed(setting)), ...fixed]);
    writeAtomically(join(worktree, ".git", "config"), text);
    writeAtomically(recordPath(worktree, "config"), text);
  };
  write([]);
  if (!settings.outer.some(([key]) => key.startsWith("includeif."))) return;
  // Only what differs is copied, since a key with many values, such as http.extraHeader, would get each one twice.
  const here = (await readSettings(worktree)).outer;
  const valuesIn = (list: Setting[], wanted: string) => list.filter(([key]) => key === wanted);
  write(settings.outer.filter(([key]) => !Bun.deepEquals(valuesIn(settings.outer, key), valuesIn(here, key))));
}

const isCopied = ([key]: Setting) => !NOT_COPIED.some((pattern) => pattern.test(key));

/** A relative path in the user's config starts from their checkout. */
function withAbsolutePath({ repo, gitDir }: Repository, [key, value]: Setting): Setting {
  if (!value || value.startsWith("~")) return [key, value];
  if (key === "lfs.storage") return [key, resolve(gitDir, value)];
  const isFile = key === "core.excludesfile" || key === "core.attributesfile";
  const isRemote = /^remote\..*\.(push)?url$/.test(key) && value.startsWith("../");
  return [key, isFile || isRemote ? resolve(repo, value) : value];
}

function configText(settings: Setting[]): string {
  const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  let text = "";
  let current = "";
  for (const [key, value] of settings) {
    const [, section = "", subsection, name] = /^([^.]*)\.(?:(.*)\.)?([^.]*)$/s.exec(key) ?? [];
    const header = subsection === undefined ? `[${section}]\n` : `[${section} ${quoted(subsection)}]\n`;
    if (header !== current) text += header;
    current = header;
    text += value === null ? `\t${name}\n` : `\t${name} = ${quoted(value)}\n`;
  }
  return text;
}

/** Call it after set-up, which does not run again at each reuse, so that its settings outlast a refresh. */
export async function keepSetupSettings(worktree: string): Promise<void> {
  const files = [join(worktree, ".git", "config"), recordPath(worktree, "config")];
  const [text, written] = files.map(readIfPresent);
  if (text === undefined || text === written) return;
  const [now = [], before = []] = await Promise.all(
    files.map((file) => gitList(worktree, ["config", "--file", file, "--list", "-z"])),
  );
  const added = now.filter((entry) => !before.includes(entry)).map(parseSetting);
  updateOrigin(worktree, { fromSetup: [...(originOf(worktree)?.fromSetup ?? []), ...added] });
}
