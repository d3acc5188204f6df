import { bundleOf, type Miss } from "../shortcuts/bundle.ts";
import { type Entity, idOf } from "../shortcuts/entity.ts";
import { select } from "../shortcuts/filter.ts";
import { byType, countsByType, describeEntity } from "../shortcuts/listing.ts";
import { type Mention, mentionsInArgument } from "../shortcuts/mentions.ts";
import { isMode, LAYERS, type Mode } from "../shortcuts/modes.ts";
import { takeMode, unknownMode } from "../shortcuts/prompt.ts";
import { loadRegistry, type Registry } from "../shortcuts/registry.ts";
import { startingMode } from "../shortcuts/session.ts";
import { placeAt } from "../shortcuts/sources.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { listSome, oneLine } from "../system/text.ts";
import { type Actor, action, option, optionalText } from "./action.ts";

/** With a name, the `bundle` that the shortcut gives the model. Otherwise a `list` of the shortcuts that match. */
export const readShortcuts = action({
  input: {
    name: optionalText,
    mode: optionalText,
    agent: optionalText,
    layer: optionalText,
    domain: optionalText,
    archived: option,
  },
  agents: "allowed",
  run({ config, cwd, actor }, { name, mode, agent, layer, domain, archived }) {
    const asked = takeMode(mentionsOf(name));
    refuse(asked.misses[0]);
    const chosenMode = asked.mode ?? modeNamed(mode?.toLowerCase());
    const registry = loadRegistry(placeAt((actor.kind === "agent" && actor.checkout) || cwd, config.shortcuts.folders));
    if (asked.others.length > 0) return { bundle: bundleFor(actor, asked.others, registry, chosenMode) };

    const domains = [...new Set(registry.entities().flatMap((entity) => entity.domains))];
    const filter = {
      mode: chosenMode,
      agent: agentNamed(agent, registry),
      layer: oneOfKnown("layer", layer, LAYERS),
      domain: oneOfKnown("domain", domain, domains),
      archived,
    };
    const shown = byType(select(registry.entities(), filter)).flatMap(([, group]) => group);
    const entities = shown.map((entity) => describeEntity(entity, registry));
    const list = {
      schema: 1,
      mode: chosenMode ?? null,
      agent: filter.agent?.id ?? null,
      entities,
      skipped: registry.skipped(),
    };
    const rows = shown.map((one) => [registry.aliasesOf(one).short, one.type, one.origin, oneLine(one.summary, 80)]);
    return { list, rows, tally: countsByType(shown), total: registry.entities().length };
  },
});

function bundleFor(actor: Actor, mentions: Mention[], registry: Registry, mode: Mode | undefined) {
  const audience = actor.kind === "agent" ? "agent" : "person";
  const { loaded, parts, misses } = bundleOf(mentions, registry, { audience, mode: mode ?? startingMode(audience) });
  refuse(misses[0]);
  return { schema: 1, entities: loaded.map((entity) => describeEntity(entity, registry)), bundle: parts.join("\n\n") };
}

function refuse(miss: Miss | undefined): void {
  if (miss) throw badInput(miss.message, miss.hint);
}

function mentionsOf(name: string | undefined): Mention[] {
  const mentions = mentionsInArgument(name ?? "");
  if (name === undefined || mentions.length > 0) return mentions;
  const hint = name.startsWith("/")
    ? "the shell may have expanded it: put ~name in quotes"
    : "hekate shortcuts lists them";
  throw badInput(`"${oneLine(name, 80)}" is not the name of a shortcut`, hint);
}

function modeNamed(word: string | undefined): Mode | undefined {
  if (word === undefined || isMode(word)) return word;
  const { message, hint } = unknownMode(word);
  throw badInput(message, hint);
}

function agentNamed(name: string | undefined, registry: Registry): Entity | undefined {
  if (name === undefined) return undefined;
  const found = registry.find(`agent:${idOf(name)}`) ?? registry.find(idOf(name));
  if (found?.type === "agent") return found;
  const agents = registry.entities().filter(({ type }) => type === "agent");
  throw unknown(
    "agent",
    name,
    agents.map((agent) => registry.aliasesOf(agent).short.slice(1)),
  );
}

function oneOfKnown(what: string, word: string | undefined, known: string[]): string | undefined {
  if (word !== undefined && !known.includes(idOf(word))) throw unknown(what, word, known);
  return word && idOf(word);
}

function unknown(what: string, word: string, known: string[]): Error {
  const choice =
    known.length > 0 ? `the ${what}s are ${listSome(known, 10)}` : "hekate shortcuts --json shows what there is";
  return badInput(`there is no ${what} ${oneLine(word, 80)}`, didYouMean(word, known) ?? choice);
}
