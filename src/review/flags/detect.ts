import type { Recipe } from "../../config/project.ts";
import type { ChangedFile } from "../../git/changed-files.ts";
import type { Change } from "../../git/commits.ts";
import { fileAt } from "../../git/repository.ts";
import { flagTests } from "./removed-tests.ts";
import { isAskedFor } from "./requested-by-task.ts";
import { flagMarkers, flagSecrets } from "./secrets-and-markers.ts";
import type { Flag, Inspection } from "./types.ts";
import { flagWeakening } from "./weakened-check.ts";

type Project = { repo: string; recipe: Recipe };

/** What the user must approve before this change lands, except what `taskText` explicitly asks for. */
export async function flagsOf({ repo, recipe }: Project, change: Change, files: ChangedFile[], taskText: string) {
  const inspection: Inspection = { files, before: readerOf(repo, change.base), after: readerOf(repo, change.tree) };
  const flags: Flag[] = [
    ...flagSecrets(files),
    ...flagMarkers(files),
    ...(await flagTests(inspection)),
    ...(await flagWeakening(recipe, inspection)),
  ];
  return flags.filter((flag) => !isAskedFor(flag, taskText));
}

function readerOf(repo: string, tree: string): Inspection["before"] {
  const texts = new Map<string, Promise<string>>();
  const read = async (path: string) => (await fileAt(repo, tree, path))?.replaceAll("\r\n", "\n") ?? "";
  return (path) => texts.getOrInsertComputed(path, read);
}
