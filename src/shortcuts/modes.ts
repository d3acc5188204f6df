const EXEC = ["agent", "skill", "task", "workflow"];
const DISCOVER = ["definition", "rule", "navigation", "documentation", "mental-model"];

/** The types that each mode lists. */
export const MODES = { plan: [...EXEC, ...DISCOVER, "blueprint", "checklist"], exec: EXEC, discover: DISCOVER };
export type Mode = keyof typeof MODES;

export const LAYERS = ["meta", "system", "domain", "cross-domain"];

export function isMode(word: string): word is Mode {
  return Object.hasOwn(MODES, word);
}
