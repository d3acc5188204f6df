import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** All that Hekate may write in the user's git folder: objects, LFS content, and its own refs with their logs. */
const HEKATES = /^(?:objects|lfs)\/|^(?:logs\/)?refs\/(?:hekate\/|heads\/hekate[/-])/;

/** Every other file of a git folder, with its mode and a digest of its bytes. */
export function gitFolderOf(repo) {
  const folder = join(repo, ".git");
  if (!existsSync(`${folder}/`)) return {};
  const paths = [...new Bun.Glob("**").scanSync({ cwd: folder, dot: true })].filter((path) => !HEKATES.test(path));
  const describe = (path) => `${lstatSync(path).mode} ${Bun.hash(readFileSync(path))}`;
  return Object.fromEntries(paths.map((path) => [path, describe(join(folder, path))]));
}
