// Where entities are looked for.
import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { paths, userHome, withHome } from "../config/paths.ts";
import { cachedParse } from "../store/config-cache.ts";
import { explain, orUndefined } from "../system/errors.ts";

export type Source = {
  folder: string;
  origin: "project" | "user";
  /** Where names collide, the lower wins. */
  rank: number;
  /** Set for Claude Code's own folders. */
  type?: string;
};

export type Skipped = { path: string; reason: string };
export type Place = { root: string; sources: Source[]; faults: Skipped[] };

const CLAUDE_FOLDERS = { agents: "agent", skills: "skill", commands: "task" };

/** The sources that apply in a working directory. `configured` are the folders of the user's config. */
export function placeAt(cwd: string, configured: string[]): Place {
  const levels = projectLevels(realPath(cwd));
  const root = levels.at(-1) ?? cwd;
  const userClaude = realPath(paths.claudeDir());
  const faults: Skipped[] = [];

  const claudeSources = (claude: string, origin: Source["origin"], rank: number): Source[] =>
    Object.entries(CLAUDE_FOLDERS).map(([name, type]) => ({ folder: join(claude, name), origin, rank, type }));
  const present = (folder: string) => {
    if (!existsSync(folder)) faults.push({ path: folder, reason: "[shortcuts] folders names it, but it is not there" });
    return folder;
  };
  const expanded = configured.map((folder) => withHome(folder));
  const inProject = [
    ...recipeFolders(root, faults).map((folder) => present(resolve(root, folder))),
    ...expanded.filter((folder) => !isAbsolute(folder)).map((folder) => resolve(root, folder)),
  ];
  const sources: Source[] = [
    ...levels
      .map((level) => join(level, ".claude"))
      .filter((claude) => realPath(claude) !== userClaude)
      .flatMap((claude, nearness, { length }) => claudeSources(claude, "project", nearness + 1 - length)),
    ...inProject.map((folder): Source => ({ folder, origin: "project", rank: 0 })),
    ...claudeSources(userClaude, "user", 1),
    ...expanded
      .filter(isAbsolute)
      .map((folder): Source => ({ folder: present(resolve(folder)), origin: "user", rank: 1 })),
  ];
  return { root, sources: sources.filter(({ folder }) => existsSync(folder)), faults };
}

/** The folders from the working directory up to the project's root. Starting git for this would slow the hook. */
function projectLevels(cwd: string): string[] {
  const levels = [cwd];
  for (let level = cwd; level !== dirname(level); level = dirname(level)) levels.push(dirname(level));
  const holding = (name: string) => levels.findIndex((level) => level !== userHome() && existsSync(join(level, name)));
  const repository = holding(".git");
  return levels.slice(0, 1 + (repository >= 0 ? repository : Math.max(0, holding(".hekate.toml"), holding(".claude"))));
}

function recipeFolders(root: string, faults: Skipped[]): string[] {
  const path = join(root, ".hekate.toml");
  // Its schema is loaded only when the file has changed.
  const reader = (): typeof import("../config/project.ts") => require("../config/project.ts");
  try {
    return existsSync(path) ? cachedParse(path, () => reader().readRecipeFile(root).shortcuts.folders) : [];
  } catch (error) {
    faults.push({ path, reason: explain(error) });
    return [];
  }
}

/** The path with its links resolved, or just made absolute if it does not exist. */
export const realPath = (path: string): string => orUndefined(() => realpathSync(path)) ?? resolve(path);
