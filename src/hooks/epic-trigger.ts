const TRIGGER = /^\s*(?:(?:create|new)[ \t]+epic(?:[ \t]*:|(?=\s|$))|epic[ \t]*:)/i;

/** The epic's text if the prompt starts with a trigger, with its case and its lines; it may be empty. */
export function epicIn(prompt: string): string | undefined {
  const match = TRIGGER.exec(prompt);
  return match ? prompt.slice(match[0].length).trim() : undefined;
}
