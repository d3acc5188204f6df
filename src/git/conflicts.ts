// A conflict in a binary, deleted or renamed file leaves no markers: git keeps one side, and the tree looks resolved.
// Such conflicts are listed in a file of that tree, and whoever resolves them deletes it, as they would a marker.
import { type Change, filesWithMarkers, type Merge } from "./commits.ts";
import { git } from "./git.ts";
import { filesAt } from "./repository.ts";

const LIST = /^HEKATE-CONFLICTS-[0-9a-f]{8}\.md$/;

/** The commit that was merged onto, and the tree of the work as it was before. */
type Sides = { landed: string; own: string };

/** The merge's tree with a list of the conflicts that no markers show. Undefined if there are none. */
export async function listUnmarked(cwd: string, { tree, clashes }: Merge, { landed, own }: Sides) {
  if (clashes.length === 0) return undefined;
  const marked = new Set(await filesWithMarkers(cwd, { base: landed, tree }));
  const unmarked = clashes.filter(({ ofContent, paths }) => !ofContent || !paths.every((path) => marked.has(path)));
  if (unmarked.length === 0) return undefined;

  const text = `# Conflicts without markers

For each of these, git has left just one side in place, or a guess:

${unmarked.map(({ message }) => `- ${message}`).join("\n")}

- What has landed: \`git show ${landed}:PATH\`
- Your own version: \`git show ${own}:PATH\`

Look at both, and make each path what the two changes together need. Then delete this file.
`;
  // An earlier list may still be there, so each is named after its own merge.
  const list = `HEKATE-CONFLICTS-${landed.slice(0, 8)}.md`;
  const paths = [...new Set(unmarked.flatMap((clash) => clash.paths))];
  return { tree: await withFile(cwd, tree, list, text), list, paths };
}

async function withFile(cwd: string, tree: string, name: string, text: string): Promise<string> {
  const blob = await git(cwd, ["hash-object", "-w", "--stdin"], { stdin: text });
  // Quoted, since a name need not be UTF-8.
  const entries = await git(cwd, ["-c", "core.quotePath=true", "ls-tree", "--full-tree", tree]);
  return git(cwd, ["mktree", "--missing"], { stdin: `100644 blob ${blob}\t${name}\n${entries}` });
}

/** The files that show a change to be still in conflict: those with markers, and lists of conflicts without. */
export async function unresolvedIn(cwd: string, change: Change): Promise<string[]> {
  const [marked, top] = await Promise.all([
    filesWithMarkers(cwd, change),
    filesAt(cwd, change.tree, { recursive: false }),
  ]);
  return [...marked, ...top.filter((name) => LIST.test(name))];
}
