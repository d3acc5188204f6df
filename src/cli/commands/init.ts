import { existsSync } from "node:fs";
import { intro } from "@clack/prompts";
import { tooOld } from "../../claude/version.ts";
import { loadConfig } from "../../config/config.ts";
import { paths } from "../../config/paths.ts";
import { requireRepository } from "../../git/repository.ts";
import { applyChanges, type Change, describeChanges, listChanges } from "../../setup/changes.ts";
import { changesOf, configOf, type Draft } from "../../setup/draft.ts";
import { projectPlace, userPlace } from "../../setup/installation.ts";
import { JUDGES } from "../../setup/own-entries.ts";
import { hasCredentials } from "../../setup/providers.ts";
import { openScratch } from "../../setup/scratch.ts";
import { readSettings, SCOPES } from "../../setup/settings-file.ts";
import { survey } from "../../setup/survey.ts";
import { openDatabase } from "../../store/database.ts";
import { badInput, HekateError } from "../../system/errors.ts";
import { command, jsonFlag } from "../command.ts";
import { exitInterrupted } from "../interrupt.ts";
import { print, report } from "../output.ts";
import { Cancelled, interactive, nonInteractive, onStderr, type Wizard } from "../wizard/dialogue.ts";
import { chooseProviders } from "../wizard/providers.ts";
import { askAboutApproval, askForCheck, askForClaude, offerExtras, offerSuggestion } from "../wizard/questions.ts";
import { adoptRedis } from "../wizard/redis.ts";
import { describeSurvey, whoSeesTheCode } from "../wizard/remarks.ts";

const UNCHANGED = "Nothing was changed.";

export default command({
  summary: "Find what this machine has, then write the config, and Claude Code's hooks and plugin",
  examples: ["hekate init", "hekate init --yes", "hekate init --scope project --dry-run"],
  args: {
    yes: { type: "boolean", alias: "y", description: "Ask nothing, and take what is found" },
    scope: {
      type: "enum",
      options: [...SCOPES],
      default: "user",
      description: "Hooks for all your projects (the default), or for this one",
    },
    "dry-run": { type: "boolean", description: "Show the change; write nothing and test no key" },
    approve: { type: "boolean", description: "Make each plan wait for hekate approve" },
    statusline: {
      type: "boolean",
      description: "Show epics in the status line, unless you have one; --no-statusline leaves it out",
    },
    "stop-judge": { type: "enum", options: [...JUDGES], description: "Have a model check that Claude has finished" },
    summaries: { type: "boolean", description: "Have a model turn each session into lessons" },
    ...jsonFlag,
  },
  async run(args, context) {
    const { cwd } = context;
    const dryRun = args["dry-run"] === true;
    const canAsk = process.stdin.isTTY && process.stderr.isTTY;
    if (!canAsk && !args.yes && !dryRun) {
      throw badInput(
        "there is no terminal to ask questions in; nothing was changed",
        "pass --yes to take what is found",
      );
    }
    const config = loadConfig();
    const place = args.scope === "project" ? projectPlace(await requireRepository(cwd)) : userPlace();
    // A broken file is refused before anyone has answered a question.
    readSettings(place.path);
    const extras = { statusLine: args.statusline, stopJudge: args["stop-judge"] };
    const draft: Draft = { place, settings: [], keys: new Map(), extras };
    if (args.approve !== undefined) draft.settings.push({ path: ["planner", "approve"], value: args.approve });
    if (args.summaries !== undefined) draft.settings.push({ path: ["hooks", "summaries"], value: args.summaries });

    const dialogue = canAsk && !args.yes ? interactive : nonInteractive;
    if (dialogue.interactive) intro("hekate init", onStderr);
    let written = false;
    const stop = () => exitInterrupted(written ? "The changes had been written." : UNCHANGED);
    await using scratch = openScratch(stop);
    const found = await survey(config, scratch, { guessRedis: true });
    const outdated = !(found.claude instanceof HekateError) && tooOld(found.claude.version);
    if (outdated) throw outdated;
    const wizard: Wizard = { dialogue, scratch, draft, dryRun, found, keyless: new Set() };
    try {
      const changes = await askQuestions(wizard);
      if (!args.json && changes.length > 0) print(describeChanges(changes));
      const agreed = !dryRun && changes.length > 0 && (await dialogue.confirm("Write this?", true));
      if (scratch.interrupted) throw new Cancelled();
      if (agreed) {
        applyChanges(changes);
        written = true;
        // Hooks create no state, and can cache the parsed config only once the database exists.
        if (!existsSync(paths.database())) openDatabase().close();
      }
      if (!dryRun && (written || changes.length === 0)) await offerSuggestion(wizard, context);
      const providers = configOf(draft).providers.map(({ name }) => name);
      const unwritten = !written && changes.length > 0;
      const ending = unwritten ? UNCHANGED : `${written ? "Done" : "Already set up"}. ${nextStep(wizard)}`;
      report(args.json, { written, providers, changes: listChanges(changes) }, ending);
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      await scratch[Symbol.asyncDispose]();
      stop();
    }
  },
});

async function askQuestions(wizard: Wizard): Promise<Change[]> {
  const { dialogue, draft, found, scratch } = wizard;
  if (scratch.interrupted) throw new Cancelled();
  for (const remark of [...describeSurvey(found), adoptRedis(draft, found)]) dialogue.tell(remark);
  for (const step of [askForClaude, chooseProviders, askForCheck, askAboutApproval, offerExtras]) await step(wizard);
  dialogue.tell({ kind: "info", text: whoSeesTheCode(configOf(draft), found) });
  return changesOf(draft, found);
}

function nextStep({ draft, found, keyless }: Wizard): string {
  if (found.claude instanceof HekateError) return "Install Claude Code, then run hekate init again.";
  // By now a pasted key is in its file.
  if (!configOf(draft).providers.some((provider) => hasCredentials(provider, found) && !keyless.has(provider.name))) {
    return "No provider can run a task yet. Run claude auth login or set a provider's key, then run hekate init again.";
  }
  return 'Start Claude Code anew and type "create epic: …". hekate doctor checks every part.';
}
