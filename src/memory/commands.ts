// What memory needs to know of a shell command. A misreading costs one lesson, so no full parser is loaded for it.

const READ_ONLY =
  /^(?:xargs (?:-\S+ )*)?(?:ls|cat|head|tail|less|nl|grep|rg|find|fd|tree|wc|pwd|cd|echo|printf|which|type|file|stat|du|ps|sort|uniq|cut|tr|awk|jq|diff|sleep|true|sed -n|command -v|git (?:status|diff|log|show|grep|blame|ls-files|rev-parse)|hekate (?:shortcuts|memory))(?: |$)|^git branch(?: -[arv]+| --show-current)*$|^\S+ --(?:version|help)$/;
const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/g;
const WRITES = /(?<![\d&])>(?!&| ?\/dev\/null)| -(?:delete|exec)\b/;

/** A command as it would be typed in any worktree: on one line, without that worktree's path or spare spaces. */
export function commandKey(command: string, worktree?: string): string {
  const relative = worktree ? command.replaceAll(`${worktree}/`, "").replaceAll(worktree, ".") : command;
  return relative
    .trim()
    .replaceAll("\\\n", " ")
    .replaceAll("\n", "; ")
    .replace(/\s+/g, " ")
    .replace(/^cd ["']?\.["']? ?(?:&&|;) ?/, "")
    .replaceAll(" 2>&1", "");
}

/** The whole command, and each command of its lists and pipelines. */
export function wholeAndParts(key: string): string[] {
  return [...new Set([key, ...partsOf(key)])];
}

function partsOf(key: string): string[] {
  return key.split(/ ?(?:&&|\|\|?|;) ?/).filter(Boolean);
}

export function isReadOnly(key: string): boolean {
  // In `grep "a|b"` and `grep '=>'` there is neither a pipe nor a redirection.
  const bare = key.replace(QUOTED, "_");
  return !WRITES.test(bare) && partsOf(bare).every((part) => READ_ONLY.test(part));
}

/**
 * If the success of `passed` shows that `failed` passes now, returns what it ran first (which may be empty).
 * Only `&&` will do: after `;`, `||` or `|`, the exit code is another command's.
 */
export function ranBefore(passed: string, failed: string): string | undefined {
  if (passed === failed) return "";
  const at = ` && ${passed} && `.indexOf(` && ${failed} && `);
  if (at < 0 || /[;|]/.test(passed.slice(at + failed.length)) || passed.slice(0, at).includes("||")) return undefined;
  return passed.slice(0, Math.max(0, at - " && ".length));
}
