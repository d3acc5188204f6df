/** Whether a path matches one of a recipe's patterns: a glob, or a folder. */
export function matchesAny(patterns: string[], path: string): boolean {
  return patterns.some((pattern) => new Bun.Glob(pattern).match(path) || path.startsWith(pattern.replace(/\/?$/, "/")));
}
