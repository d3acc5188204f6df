/** Edits between two words, where swapping neighbours counts as one. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? older[j - 2] : undefined;
      const replaced = (previous[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min((previous[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, replaced, (swapped ?? Infinity) + 1);
    }
    older = previous;
    previous = row;
  }
  return previous[b.length] ?? 0;
}

/** The known words that a mistyped one may have meant, nearest first. */
export function nearMisses(typed: string, known: Iterable<string>): string[] {
  const allowed = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  return [...known]
    .filter((word) => Math.abs(word.length - typed.length) <= allowed)
    .map((word) => ({ word, edits: distance(typed.toLowerCase(), word.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)
    .map(({ word }) => word);
}

export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const [nearest] = nearMisses(typed, known);
  return nearest === undefined ? undefined : `did you mean ${nearest}?`;
}
