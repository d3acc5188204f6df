import type { Recipe } from "../../config/recipe.ts";
import { type ChangedFile, changedEntries, changedFiles } from "../../git/changed-files.ts";
import type { Change } from "../../git/commits.ts";
import { fileAt, type Repository } from "../../git/repository.ts";
import { flagTests } from "./removed-tests.ts";
import { isAskedFor } from "./requested-by-task.ts";
import { flagMarkers, flagSecrets } from "./secrets-and-markers.ts";
import { flagStrayFiles, hasBecomeLarge } from "./stray-files.ts";
import type { Flag, Inspection, Wish } from "./types.ts";
import { flagWeakening } from "./weakened-check.ts";

/** `files` leaves out flagged folders and very large files. It is undefined when the diff is too large even so. */
export type Inspected = { files: ChangedFile[] | undefined; flags: Flag[] };

export async function inspectChange(
  repository: Repository & { recipe: Recipe },
  change: Change,
  wish: Wish,
): Promise<Inspected> {
  const { repo, recipe } = repository;
  const entries = await changedEntries(repository, change);
  const large = entries.filter(hasBecomeLarge).map(({ path }) => path);
  const files = await changedFiles(repository, change, large);
  const inspection: Inspection = {
    repository,
    change,
    wish,
    files: files ?? [],
    before: readerOf(repo, change.base),
    after: readerOf(repo, change.tree),
  };
  const stray = await flagStrayFiles(recipe, inspection, entries);
  // A dependency's own tests are not the project's.
  const own = { ...inspection, files: inspection.files.filter(({ path }) => !isInBulk(path, stray)) };
  const flags = [
    ...flagSecrets(inspection.files),
    ...flagMarkers(own),
    ...(await flagTests(own)),
    ...(await flagWeakening(recipe, own)),
    ...stray,
  ];
  const explained = (flag: Flag) => (isAskedFor(flag, wish) ? { ...flag, explanation: "the task asks for it" } : flag);
  return { files: files && own.files, flags: flags.map(explained) };
}

/** Whether a file is in a folder that is flagged as a whole. */
function isInBulk(path: string, flags: Flag[]): boolean {
  return flags.some((flag) => flag.path.endsWith("/") && path.startsWith(flag.path));
}

function readerOf(repo: string, tree: string): Inspection["before"] {
  const texts = new Map<string, Promise<string>>();
  const read = async (path: string) => (await fileAt(repo, tree, path))?.replaceAll("\r\n", "\n") ?? "";
  return (path) => texts.getOrInsertComputed(path, read);
}
