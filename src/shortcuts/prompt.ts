import { didYouMean } from "../system/suggest.ts";
import { listSome } from "../system/text.ts";
import { bundleOf, type Miss } from "./bundle.ts";
import type { Mention } from "./mentions.ts";
import { isMode, MODES, type Mode } from "./modes.ts";
import { fitToLimit, HOOK_LIMIT } from "./overflow.ts";
import { pointerTo } from "./pointer.ts";
import type { Registry } from "./registry.ts";
import { despiteDatabase, type Session, saveLoads, saveMode, startingMode, viewOf } from "./session.ts";

/** Separates `~mode:…` from the other mentions. If there are several modes, the last wins. */
export function takeMode(mentions: Mention[]): { mode: Mode | undefined; others: Mention[]; misses: Miss[] } {
  const asked = mentions.flatMap(({ name }) => /^mode:(.*)/.exec(name)?.[1] ?? []);
  return {
    mode: asked.findLast(isMode),
    others: mentions.filter(({ name }) => !name.startsWith("mode:")),
    misses: asked.filter((word) => !isMode(word)).map(unknownMode),
  };
}

export function unknownMode(word: string): Miss {
  const modes = Object.keys(MODES);
  const hint = didYouMean(word, modes) ?? `the modes are ${modes.join(", ")}`;
  return { message: `there is no mode ${word}`, hint, doubtful: false };
}

/** What the model and the user are told about the shortcuts that the user typed. */
export function answerPrompt(mentions: Mention[], registry: Registry, session: Session) {
  const { mode: chosen, others, misses: badModes } = takeMode(mentions);
  const saved = despiteDatabase(() => viewOf(session, registry));
  const mode = chosen ?? saved?.mode ?? startingMode(session.audience);
  const { loaded, parts, misses } = bundleOf(others, registry, { audience: session.audience, mode });
  despiteDatabase(() => {
    if (chosen) saveMode(session, chosen);
    saveLoads(session, loaded, "shortcut");
  });

  const agent = loaded.findLast(({ type }) => type === "agent") ?? saved?.agent;
  const pointer = chosen ? [pointerTo(registry, session, { mode, agent })] : [];
  const faults = [...badModes, ...misses]
    .filter(({ doubtful }) => !doubtful)
    .slice(0, 10)
    .map(({ message, hint }) => `Hekate: ${message}; ${hint}`);
  const preface = parts.length > 0 ? ["The user's message names these shortcuts. Use them for it."] : [];
  const notices = [
    ...(chosen ? [`Hekate: mode ${chosen}`] : []),
    ...(loaded.length > 0 ? [`Hekate: loaded ${listSome(loaded.map((one) => registry.aliasesOf(one).short))}`] : []),
    ...faults,
  ];
  if (notices.length === 0) return undefined;
  return { context: fitToLimit([...pointer, ...faults, ...preface, ...parts], HOOK_LIMIT), notice: notices.join("\n") };
}
