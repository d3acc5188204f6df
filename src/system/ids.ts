export function randomHex(digits: number): string {
  return crypto.randomUUID().replaceAll("-", "").slice(-12).slice(0, digits);
}

/** A short, stable hash of a text. It is not cryptographic. */
export function digest(text: string): string {
  return Bun.hash(text).toString(16).padStart(16, "0");
}

/** Lower-case words joined by dashes, safe in a ref name and a path; empty if the text has no such word. */
export function slug(text: string, limit: number): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const joined = words.join("-");
  if (joined.length <= limit) return joined;
  const cut = joined.lastIndexOf("-", limit);
  return joined.slice(0, cut > 0 ? cut : limit);
}
