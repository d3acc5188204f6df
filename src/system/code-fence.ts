// How text that others wrote, such as a log, a file or a diff, is quoted to a model.

/** Between fences longer than any run of backticks inside, so that nothing in it can close them. */
export function fencedText(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function withoutFencedText(text: string): string {
  return text.replace(/^(`{3,})[^`\n]*\n[\s\S]*?^\1`*$/gm, "");
}
