/** An ignore pattern that matches this one path. */
export function exactPattern(path: string): string {
  return `/${path.replace(/[\\*?[\] !#]/g, "\\$&")}`;
}
