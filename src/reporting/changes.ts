// What an epic's own commits changed, and what in that deserves a look. Commits that `sync` merged in are not its own.
import { existsSync } from "node:fs";
import { tryGit } from "../git/git.ts";
import { fileAt } from "../git/repository.ts";
import { listSome } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { addedDependencies, isManifest } from "./dependencies.ts";

export type FileChange = { path: string; added: number; removed: number };

/** By commit, oldest first. Undefined when git no longer has them. */
export async function changesOf({ gitDir }: Epic, tasks: Task[]): Promise<Map<string, FileChange[]> | undefined> {
  const commits = tasks
    .filter(({ origin }) => origin !== "merge")
    .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0))
    .flatMap(({ landedAs }) => landedAs ?? []);
  const changes = new Map(commits.map((commit): [string, FileChange[]] => [commit, []]));
  if (commits.length === 0) return changes;
  if (!existsSync(gitDir)) return undefined;
  const args = ["diff-tree", "--stdin", "-r", "-z", "--numstat", "--no-renames"];
  const { code, stdout, stderr } = await tryGit(gitDir, args, { stdin: `${commits.join("\n")}\n` });
  if (code !== 0 || stderr) return undefined;

  let files: FileChange[] | undefined;
  for (const field of stdout.split("\0")) {
    const [, added, removed, path] = /^(\d+|-)\t(\d+|-)\t(.*)$/s.exec(field) ?? [];
    if (path === undefined) files = changes.get(field.trim());
    else files?.push({ path, added: Number(added) || 0, removed: Number(removed) || 0 });
  }
  return changes;
}

export type Concern = { kind: string; text: string };

const SENSITIVE: [kind: string, label: string, RegExp][] = [
  ["migration", "Migrations", /(^|\/)(migrations?|migrate|alembic\/versions)\/|(^|\/)schema\.(sql|prisma|rb)$/i],
  ["automation", "CI or checks changed", /^\.github\/workflows\/|^\.(circleci\/|gitlab-ci\.yml$|hekate\.toml$)/],
];

export async function concernsIn({ gitDir }: Epic, changes: Map<string, FileChange[]>): Promise<Concern[]> {
  const edits = [...changes].flatMap(([commit, files]) => files.map(({ path }) => ({ commit, path })));
  const byPath = Map.groupBy(edits, ({ path }) => path);
  const concerns: Concern[] = [];

  for (const [path, own] of byPath) {
    if (!isManifest(path)) continue;
    const added = new Set<string>();
    let readable = true;
    for (const { commit } of own) {
      const [before, after] = await Promise.all([fileAt(gitDir, `${commit}^`, path), fileAt(gitDir, commit, path)]);
      const names = after === undefined ? [] : addedDependencies(path, before, after);
      readable &&= names !== undefined;
      for (const name of names ?? []) added.add(name);
    }
    if (!readable) concerns.push({ kind: "dependency", text: `\`${path}\` changed, and may add dependencies.` });
    else if (added.size > 0)
      concerns.push({ kind: "dependency", text: `New dependencies in \`${path}\`: ${quoted([...added])}.` });
  }
  for (const [kind, label, pattern] of SENSITIVE) {
    const paths = [...byPath.keys()].filter((path) => pattern.test(path));
    if (paths.length > 0) concerns.push({ kind, text: `${label}: ${quoted(paths)}.` });
  }
  return concerns;
}

function quoted(names: string[]): string {
  const spans = names.map((name) => `\`${name}\``);
  return listSome(spans, 20);
}
