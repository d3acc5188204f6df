// What 2,000 entities cost a prompt, how large the pointer is, and how much of the index each mode saves.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../scripts/compile.ts";
import { select } from "../src/shortcuts/filter.ts";
import { indexOf } from "../src/shortcuts/listing.ts";
import { MODES, type Mode } from "../src/shortcuts/modes.ts";
import { loadRegistry } from "../src/shortcuts/registry.ts";
import { placeAt } from "../src/shortcuts/sources.ts";
import { createSandbox, writeFiles } from "../tests/support/sandbox.ts";
import { withVariables } from "../tests/support/variables.ts";
import { interleave, reportRatio, reportValue, timed } from "./support/measure.ts";

const ENTITIES = 2000;
const SCOPING_AGENTS = 10;
const CLAUDE_FOLDERS: Record<string, string> = { agent: "agents", skill: "skills", task: "commands" };

/** Tokenizers give about four characters a token for English. Three allows for paths and errs on the high side. */
const tokens = (text: string) => Math.ceil(text.length / 3);

/** The types in equal numbers. This share of all but the agents is scoped, each to one of ten agents. */
function library(scopedShare: number): Record<string, string> {
  const files: Record<string, string> = { ".hekate.toml": '[shortcuts]\nfolders = ["ai"]\n' };
  for (let n = 0; n < ENTITIES; n++) {
    const type = MODES.plan[n % MODES.plan.length] ?? "";
    const nth = Math.floor(n / MODES.plan.length);
    const folder = type in CLAUDE_FOLDERS ? `.claude/${CLAUDE_FOLDERS[type]}` : `ai/${type}s`;
    const scoped = type !== "agent" && nth % 4 < scopedShare * 4;
    files[`${folder}/${type}-${nth}${type === "skill" ? "/SKILL" : ""}.md`] = [
      "---",
      `description: Covers part ${nth} of the billing service: its inputs, its limits, and how it fails under load.`,
      "when: A change touches that part.",
      `dependencies: rule-${nth}, definition-${nth}`,
      ...(scoped ? [`agent_scope: agent-${Math.floor(nth / 4) % SCOPING_AGENTS}`] : []),
      "---",
      "One step of the procedure, in a sentence of ordinary length.\n".repeat(30),
    ].join("\n");
  }
  return files;
}

compile();
await using empty = await createSandbox();
await using full = await createSandbox();
writeFiles(full.repo, library(0.5));

async function contextOf(box: typeof full, event: string, fields: object): Promise<string> {
  return (await box.hook(event, fields)).json?.hookSpecificOutput?.additionalContext ?? "";
}

const pointer = await contextOf(full, "SessionStart", { source: "startup" });
const index = readFileSync(/: (\/.*\.md)/.exec(pointer)?.[1] ?? "", "utf8");
reportValue("the pointer", [tokens(pointer)], " tokens", { atMost: 300 }, `; its index has ${tokens(index)}`);

const prompt = (box: typeof full, text: string, expected: RegExp) => () =>
  timed(async () => {
    const context = await contextOf(box, "UserPromptSubmit", { prompt: text });
    if (!expected.test(context)) throw new Error(`"${text}" gave the wrong context: ${context}`);
  });
// Both machines get a database, as every machine has once Hekate has been used.
await Promise.all([empty, full].map((box) => box.hook("UserPromptSubmit", { prompt: "~mode:plan" })));
const times = await interleave(
  {
    none: prompt(empty, "Tidy the billing code", /^$/),
    plain: prompt(full, "Tidy the billing code", /^$/),
    agent: prompt(full, "Tidy the billing code with ~agent-7", /scoped to it/),
    shortcut: prompt(full, "Tidy the billing code with ~task-7", /name="~definition-7"/),
  },
  { rounds: 60, warmUp: 3 },
);
reportRatio("a plain prompt, 2,000 entities against none", times.plain, times.none);
reportRatio("a prompt with a shortcut against a plain one with no entities", times.shortcut, times.none, { atMost: 3 });
reportRatio("the same with an agent, which lists its scoped entities", times.agent, times.none, { atMost: 3 });

withVariables({ HOME: full.home, HEKATE_HOME: full.state, CLAUDE_CONFIG_DIR: join(full.home, ".claude") });
for (const share of [0, 0.25, 0.5, 0.75]) {
  writeFiles(full.repo, library(share));
  const registry = loadRegistry(placeAt(full.repo, []));
  const agent = registry.entities().find(({ id }) => id === "agent-0");
  const unfiltered = indexOf(registry.entities(), registry).length;
  const savings = (Object.keys(MODES) as Mode[]).map((mode) => {
    const kept = indexOf(select(registry.entities(), { mode, agent }), registry).length;
    return `${mode} ${Math.round(100 * (1 - kept / unfiltered))}%`;
  });
  console.log(`index saved with an active agent and ${share * 100}% scoped: ${savings.join(", ")}`);
}
