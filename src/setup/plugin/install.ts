// The plugin lives beside the settings file that holds the hooks, and comes and goes with them.

import { existsSync, realpathSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { environment } from "../../system/environment.ts";
import { orUndefined } from "../../system/errors.ts";
import { namesIn } from "../../system/files.ts";
import { SELF } from "../../system/self.ts";
import { shellQuote } from "../../system/text.ts";
import type { Change } from "../changes.ts";
import { changeTo } from "../changes.ts";
import { MANIFEST, pluginFiles } from "./files.ts";

const folderBeside = (settings: string) => join(dirname(settings), "skills", "hekate");

function programName(): string {
  const found = Bun.which("hekate", { PATH: environment().searchPath });
  return found && realpathSync(found) === realpathSync(SELF) ? "hekate" : shellQuote(SELF);
}

/** A skill of the user's own may have the same name. */
const isTheUsers = (folder: string) => namesIn(folder).length > 0 && !existsSync(join(folder, MANIFEST));

function changesIn(folder: string, wanted: boolean, line: string): Change[] {
  if (isTheUsers(folder)) return [];
  const changes = pluginFiles(programName()).flatMap(([path, text]) =>
    changeTo(join(folder, path), wanted ? text : undefined),
  );
  return changes.map((change, index) => ({ ...change, lines: index === 0 ? [line] : [] }));
}

export const installPlugin = (settings: string) =>
  changesIn(
    folderBeside(settings),
    true,
    "a plugin that teaches Claude to use Hekate, with /hekate:status and three more commands",
  );

export const removePlugin = (settings: string) => changesIn(folderBeside(settings), false, "remove the plugin");

/** Removes the folders that deleting the plugin's files has left empty. */
export function removePluginFolders(settings: string): void {
  const folder = folderBeside(settings);
  if (!existsSync(folder)) return;
  const inner = pluginFiles("").map(([path]) => dirname(join(folder, path)));
  for (const each of [...inner, join(folder, "skills"), folder, dirname(folder)]) orUndefined(() => rmdirSync(each));
}

/** Undefined if one of these settings files has the plugin as this release writes it. */
export function pluginFault(settingsFiles: string[]): string | undefined {
  const present = settingsFiles.filter((settings) => existsSync(join(folderBeside(settings), MANIFEST)));
  if (present.some((settings) => installPlugin(settings).length === 0)) return undefined;
  const inTheWay = settingsFiles.map(folderBeside).find(isTheUsers);
  if (inTheWay) return `your own ${inTheWay} is in its place`;
  return present.length > 0 ? "it is out of date" : "it is not installed, so your Claude does not know Hekate";
}
