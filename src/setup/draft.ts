// What `init` is about to write. The wizard and `--yes` both fill one in; no file changes until it is applied.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { type Config, configFrom } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { readText } from "../config/read-text.ts";
import { readUserFile } from "../system/decode.ts";
import { redact } from "../system/redact.ts";
import { type Change, changeTo } from "./changes.ts";
import { installChanges, type Place } from "./installation.ts";
import type { Extras } from "./own-entries.ts";
import type { Survey } from "./survey.ts";
import { type Setting, withSetting } from "./toml-edit.ts";

export type Draft = {
  place: Place;
  /** For config.toml. */
  settings: Setting[];
  /** Pasted keys, by provider. */
  keys: Map<string, string>;
  /** For the repository's .hekate.toml. */
  check?: string | undefined;
  extras: Extras;
};

const HEADING = "# Hekate's config. `hekate schema config` lists every key, and `hekate doctor` tries it out.\n";

const textOf = (path: string, otherwise: string) => (existsSync(path) ? readText(path) : otherwise);
const configText = ({ settings }: Draft) => settings.reduce(withSetting, textOf(paths.config(), HEADING));

/** The config that applying the draft would give. */
export function configOf(draft: Draft): Config {
  return configFrom(parse(configText(draft)));
}

/** Whether the config will say anything about this key, even its default. */
export function isSet(draft: Draft, ...path: string[]): boolean {
  return path.reduce<unknown>((table, key) => Object(table)[key], parse(configText(draft))) !== undefined;
}

/** A provider's name as the config spells it. A second table in another letter case would be refused. */
function spellingOf(draft: Draft, provider: string): string {
  const listed = Object.keys(parse(configText(draft)).providers ?? {});
  return listed.find((name) => name.trim().toLowerCase() === provider) ?? provider;
}

/** Listing a provider fixes who sees the code: a key that turns up in the environment later adds nobody. */
export function listProvider(draft: Draft, { name, auth, keyCommand }: Provider): void {
  const table = ["providers", spellingOf(draft, name)];
  draft.settings.push({ path: table, value: {} });
  if (name === "claude" && auth === "key") draft.settings.push({ path: [...table, "auth"], value: "key" });
  if (keyCommand) draft.settings.push({ path: [...table, "key_command"], value: keyCommand });
}

export function changesOf(draft: Draft, { repository }: Survey): Change[] {
  const keys = [...draft.keys].flatMap(([name, key]) =>
    changeTo(paths.key(name), `${key}\n`, [`the key for ${name}, readable only by you`]),
  );
  const recipe = repository && join(repository.repo, ".hekate.toml");
  const check = draft.check && { path: ["check"], value: draft.check };
  return [
    ...keys.map((change) => ({ ...change, mode: 0o600 })),
    ...rewrite(paths.config(), configText(draft)),
    ...(recipe && check ? rewrite(recipe, withSetting(textOf(recipe, ""), check)).map(readableByAll) : []),
    ...installChanges(draft.place, repository, draft.extras),
  ];
}

const readableByAll = (change: Change): Change => ({
  ...change,
  mode: change.before === undefined ? 0o644 : undefined,
});

/** Keeps the file's line ends, and shows the lines that are new. */
function rewrite(path: string, after: string): Change[] {
  const before = textOf(path, "");
  if (before === after) return [];
  const old = before.split("\n");
  const added = after.split("\n").filter((line) => {
    const at = old.indexOf(line);
    if (at >= 0) old.splice(at, 1);
    return at < 0;
  });
  const lines = added.filter((line) => /^[^#]/.test(line)).map((line) => `+ ${redact(line)}`);
  const content = readUserFile(path)?.includes("\r\n") ? after.replaceAll("\n", "\r\n") : after;
  return changeTo(path, content, lines.length > 0 ? lines : ["an empty config"]);
}
