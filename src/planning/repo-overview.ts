import { fileAt, filesAt } from "../git/repository.ts";
import { clip } from "../system/text.ts";
import { paragraphs, section } from "../tasks/briefing.ts";

const TREE_BUDGET = 12_000;
const FILE_BUDGET = 6000;
const FILES_BUDGET = 24_000;

const KEY_FILES = [
  /^(CLAUDE|AGENTS)\.md$/,
  /^README(\.\w+)?$/i,
  /^(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|Gemfile|pom\.xml|composer\.json|Makefile)$/,
];

/** An overview of the repository for the planner, within a budget: file tree, README, agent rules and manifests. */
export async function repoOverview(repo: string, commit: string): Promise<string> {
  const files = await filesAt(repo, commit);
  const top = files.filter((path) => !path.includes("/"));
  const names = KEY_FILES.flatMap((shape) => top.filter((name) => shape.test(name)));
  const share = Math.min(FILE_BUDGET, Math.floor(FILES_BUDGET / names.length));
  const texts = names.map(async (name) => section(name, clip((await fileAt(repo, commit, name)) ?? "", share)));
  return paragraphs(section(`The repository's ${files.length} files`, outline(files)), ...(await Promise.all(texts)));
}

/** Every path if they fit; else folders with their counts, as deep as fits. */
export function outline(files: string[], budget = TREE_BUDGET): string {
  let fitting = "";
  for (let depth = 1; ; depth++) {
    const counts = new Map<string, number>();
    for (const path of files) {
      let end = -1;
      for (let level = 0; level < depth && end !== path.length; level++) end = indexOrEnd(path, end + 1);
      const entry = path.slice(0, end + 1);
      counts.set(entry, (counts.get(entry) ?? 0) + 1);
    }
    const text = [...counts].map(([entry, n]) => (entry.endsWith("/") ? `${entry} (${n} files)` : entry)).join("\n");
    if (text.length > budget) return fitting || clip(text, budget);
    if (text === fitting) return text;
    fitting = text;
  }
}

function indexOrEnd(path: string, from: number): number {
  const slash = path.indexOf("/", from);
  return slash < 0 ? path.length : slash;
}
