import { loadConfig } from "../../config/config.ts";
import { bundleOf, type Miss } from "../../shortcuts/bundle.ts";
import { describeEntity } from "../../shortcuts/describe.ts";
import { type Entity, idOf } from "../../shortcuts/entity.ts";
import { byType, tally } from "../../shortcuts/listing.ts";
import { type Mention, mentionsInArgument } from "../../shortcuts/mentions.ts";
import { type Filter, isMode, LAYERS, type Mode, select } from "../../shortcuts/modes.ts";
import { takeMode, unknownMode } from "../../shortcuts/prompt.ts";
import { loadRegistry, type Registry } from "../../shortcuts/registry.ts";
import { startingMode } from "../../shortcuts/session.ts";
import { placeAt } from "../../shortcuts/sources.ts";
import { environment } from "../../system/environment.ts";
import { badInput } from "../../system/errors.ts";
import { didYouMean } from "../../system/suggest.ts";
import { count, listSome, oneLine } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, print, printJson, report } from "../output.ts";

export default command({
  summary: "List the ~shortcuts, or print what one of them gives the model",
  examples: [
    "hekate shortcuts",
    "hekate shortcuts '~reviewer'",
    "hekate shortcuts '~handbook#releases'",
    "hekate shortcuts --mode exec --agent reviewer",
  ],
  args: {
    name: {
      type: "positional",
      required: false,
      description: "~name, ~type:name or ~layer:type:name, and maybe #section",
    },
    mode: { type: "string", description: "List only the types of plan, exec or discover" },
    agent: { type: "string", description: "List what this agent sees" },
    layer: { type: "string", description: `List only one layer: ${LAYERS.join(", ")}` },
    domain: { type: "string", description: "List only one domain" },
    archived: { type: "boolean", description: "List archived entities too" },
    ...jsonFlag,
  },
  run({ name, mode, agent, layer, domain, archived, json }) {
    const asked = takeMode(mentionsOf(name));
    refuse(asked.misses[0]);
    const chosenMode = asked.mode ?? modeNamed(mode?.toLowerCase());
    const registry = loadRegistry(placeAt(environment().checkout || process.cwd(), loadConfig().shortcuts.folders));
    if (asked.others.length > 0) return printBundle(asked.others, registry, chosenMode, json);

    const domains = [...new Set(registry.entities().flatMap((entity) => entity.domains))];
    const filter = {
      mode: chosenMode,
      agent: agentNamed(agent, registry),
      layer: oneOfKnown("layer", layer, LAYERS),
      domain: oneOfKnown("domain", domain, domains),
      archived,
    };
    printList(registry, filter, json);
  },
});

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

function printBundle(mentions: Mention[], registry: Registry, mode: Mode | undefined, json: boolean | undefined): void {
  const audience = environment().role ? "agent" : "person";
  const { loaded, parts, misses } = bundleOf(mentions, registry, { audience, mode: mode ?? startingMode(audience) });
  refuse(misses[0]);
  const bundle = parts.join("\n\n");
  report(json, { schema: 1, entities: loaded.map((entity) => describeEntity(entity, registry)), bundle }, bundle);
}

function printList(registry: Registry, filter: Filter, json: boolean | undefined): void {
  const entities = byType(select(registry.entities(), filter)).flatMap(([, group]) => group);
  if (!json) print(listText(entities, registry));
  else {
    printJson({
      schema: 1,
      mode: filter.mode ?? null,
      agent: filter.agent?.id ?? null,
      entities: entities.map((entity) => describeEntity(entity, registry)),
      skipped: registry.skipped(),
    });
  }
}

function listText(entities: Entity[], registry: Registry): string {
  const skipped = registry.skipped();
  const hidden = registry.entities().length - entities.length;
  const rows = entities.map((one) => [registry.aliasesOf(one).short, one.type, one.origin, oneLine(one.summary, 80)]);
  const summary =
    registry.entities().length === 0
      ? "No shortcuts yet. Add a Markdown file with a description in its frontmatter to .claude/agents, .claude/commands or .claude/skills."
      : `${tally(entities) || "None"}${hidden > 0 ? `; ${hidden} more archived or filtered out` : ""}.`;
  const faults = skipped.map(({ path, reason }) => `  ${oneLine(path, 400)}: ${oneLine(reason, 400)}`);
  const skips = faults.length > 0 && [`Skipped ${count(faults.length, "file")}:`, ...faults].join("\n");
  return [columns(rows), summary, skips].filter(Boolean).join("\n\n");
}
