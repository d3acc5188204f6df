// `@path` and `#123` in what a person wrote.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";

const FILE = /(?<=^|[\s(])@(?:"([^"\n]+)"|([^\s"#]*[^\s"#.,;:!?)']))(?:#L(\d+)(?:-L?(\d+))?)?/g;
const ISSUE = /(?<=^|[\s(])#([1-9]\d{0,5})(?![\w-])/g;

/** Code and pasted logs are full of decorators, colours and stack frames. */
const prose = (text: string) => text.replace(/```[\s\S]*?```|`[^`\n]*`/g, " ");

export type FileMention = { path: string; lines: [from: number, to: number] | undefined };

export function filesIn(text: string): FileMention[] {
  return [...prose(text).matchAll(FILE)].map(([, quoted, bare, from, to]) => ({
    path: quoted ?? bare ?? "",
    lines: from ? [Number(from), Number(to ?? from)] : undefined,
  }));
}

export function issuesIn(text: string): string[] {
  return [...prose(text).matchAll(ISSUE)].map(([, number]) => number ?? "");
}

/** Makes the `@files` in a text typed in a subfolder relative to the repository's root, where agents work. */
export function rootMentions(text: string, cwd: string, repo: string): string {
  const folder = existsSync(cwd) ? realpathSync(cwd) : repo;
  if (folder === repo) return text;
  return text.replace(FILE, (mention, quoted?: string, bare?: string) => {
    const path = resolve(folder, quoted ?? bare ?? "");
    if (!existsSync(path)) return mention;
    const rooted = relative(repo, path);
    const lines = mention.slice(quoted ? quoted.length + 3 : (bare?.length ?? 0) + 1);
    return `@${/[\s#]/.test(rooted) ? `"${rooted}"` : rooted}${lines}`;
  });
}
