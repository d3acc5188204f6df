/** A path as far as it is literal: "src/**" and "./src/" both stand for all under "src". */
function stem(file: string): string {
  const parts = file
    .trim()
    .split("/")
    .filter((part) => part !== "" && part !== ".");
  const wild = parts.findIndex((part) => /[*?]/.test(part));
  return `${(wild < 0 ? parts : parts.slice(0, wild)).join("/")}/`.replace(/^\/$/, "");
}

/** Whether two tasks' lists name the same file, or one a folder that holds a file of the other. */
export function overlaps(some: string[], others: string[]): boolean {
  const stems = others.map(stem);
  return some.map(stem).some((one) => stems.some((other) => one.startsWith(other) || other.startsWith(one)));
}
