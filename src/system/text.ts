// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text from a model or a repository, made safe for a terminal: no escapes, and no controls but tab and newline. */
export function printable(text: string): string {
  return Bun.stripANSI(text).replace(CONTROLS, "");
}

export function oneLine(text: string, limit = 200): string {
  return clip(printable(text).replace(/\s+/g, " ").trim(), limit);
}

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

/** Keeps the start and the end, where a failing command says the most. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = Math.floor(limit / 4);
  return `${text.slice(0, head)}\n[… ${text.length - limit} characters left out …]\n${text.slice(head - limit)}`.toWellFormed();
}

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n} ${n === 1 ? noun : plural}`;
}

/** Names the first few items and counts the rest. */
export function listSome(items: readonly string[], most = 5): string {
  const named = items.slice(0, most).join(", ");
  return items.length > most ? `${named} and ${items.length - most} more` : named;
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}

export const paragraphs = (...parts: (string | null | undefined | false)[]) => parts.filter(Boolean).join("\n\n");
