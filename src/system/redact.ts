export const MASK = "[redacted]";

/** Text of these shapes is a secret wherever it appears. */
const TOKENS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\bsk-[A-Za-z0-9_-]{20,}/g,
  /\b[sr]k_live_[A-Za-z0-9]{16,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_)[A-Za-z0-9_-]{30,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\bAIza[A-Za-z0-9_-]{35}/g,
  /\bxox[abprs]-[A-Za-z0-9-]{10,}/g,
  /\b[0-9a-f]{32}\.[A-Za-z0-9]{16}\b/g,
  /\beyJ[A-Za-z0-9_-]{10,2000}\.eyJ[A-Za-z0-9_-]{10,}\.[A-Za-z0-9_-]{10,}/g,
];

/** Values that are secrets because of the label before them. The label is kept. */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s@/]{1,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )[A-Za-z0-9._~+/=-]{16,}/g,
  /((?:api[_-]?key|access[_-]?key|secret[_-]?key|secret|token|passw(?:or)?d)["']?(?:=|: ?)["']?)[^\s"'\\,;&]{8,}/gi,
];

const known = new Set<string>();
let unreadSource: (() => string[]) | undefined;

/** Called by the entry point. The source is read just before the first text is masked, since most hooks mask none. */
export function maskSecretsFrom(source: () => string[]): void {
  unreadSource = source;
}

/** For a secret that is learned later, such as what a `key_command` prints. It is masked from now on. */
export function rememberSecret(value: string): void {
  if (value.length >= 8) known.add(value);
}

/** Masks only the exact values that are known to be secrets. For text that must otherwise stay unchanged. */
export function maskKnown(text: string, except: string[] = []): string {
  for (const secret of unreadSource?.() ?? []) rememberSecret(secret);
  unreadSource = undefined;
  let masked = text;
  for (const secret of known) if (!except.includes(secret)) masked = masked.replaceAll(secret, MASK);
  return masked;
}

export function redact(text: string): string {
  const withoutTokens = TOKENS.reduce((rest, shape) => rest.replace(shape, MASK), maskKnown(text));
  return LABELLED.reduce((rest, shape) => rest.replace(shape, `$1${MASK}`), withoutTokens);
}

/** JSON text in which every string has been redacted. */
export function redactedJson(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) => (typeof inner === "string" ? redact(inner) : inner));
}

/** Whether the text holds a known key or something shaped like a credential. */
export function holdsSecret(text: string): boolean {
  return maskKnown(text) !== text || TOKENS.some((shape) => text.search(shape) >= 0);
}
