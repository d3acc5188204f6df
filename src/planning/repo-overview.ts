import { fileAt, filesAt } from "../git/repository.ts";
import { clip, paragraphs } from "../system/text.ts";
import { section } from "../tasks/briefing.ts";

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
    const entries = Map.groupBy(files, (path) => path.split(/(?<=\/)/, depth).join(""));
    const lines = [...entries].map(([name, { length }]) => (name.endsWith("/") ? `${name} (${length} files)` : name));
    const text = lines.join("\n");
    if (text.length > budget) return fitting || clip(text, budget);
    if (text === fitting) return text;
    fitting = text;
  }
}
