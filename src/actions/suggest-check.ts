// `hekate check --suggest`: a model reads the CI files, and what it proposes is tried before anyone relies on it.

import { join } from "node:path";
import { stringify } from "smol-toml";
import { formatScriptResult } from "../checks/output.ts";
import { openTrial } from "../checks/trial.ts";
import type { Check, Recipe } from "../config/recipe.ts";
import { statementsOf } from "../config/toml-statements.ts";
import { gitList } from "../git/git.ts";
import { guardContextAt } from "../guard/context.ts";
import { evaluateToolCall } from "../guard/evaluate.ts";
import type { Proposal } from "../planning/check-proposal.ts";
import { PROPOSAL_FORM, proposalPrompt } from "../planning/check-proposal.ts";
import { askPlanner } from "../planning/planner.ts";
import type { Preflight } from "../planning/preflight.ts";
import { runPreflight } from "../planning/preflight.ts";
import { listingOf, resolveRecipe } from "../planning/project-config.ts";
import { readUserFile } from "../system/decode.ts";
import { HekateError } from "../system/errors.ts";
import { listSome, paragraphs } from "../system/text.ts";
import type { Context } from "./action.ts";
import { action } from "./action.ts";

const ROUNDS = 2;

/** `folder` is a temporary one, for the trial. */
type WithFolder = Context & { folder: string };

/** Changes nothing. `text` is `.hekate.toml` with the proposal's commands that passed. */
export const suggestCheck = action({
  input: {},
  async run(context: WithFolder) {
    const { db, config, cwd, progress } = context;
    const preflight = await runPreflight(config, cwd, undefined);
    const { repo, base } = preflight;
    const listing = await listingOf(repo, base);
    const { recipe } = await resolveRecipe(repo, base);
    let problems: string[] = [];
    for (let round = 1; ; round++) {
      progress?.log(round === 1 ? "A model is reading the CI files…" : "Asking it to correct what failed…");
      const prompt = proposalPrompt(listing, recipe, problems);
      const answer = await askPlanner(db, config, preflight, { prompt, form: PROPOSAL_FORM });
      if (answer.kind !== "answered")
        throw new HekateError(`there is no proposal: ${answer.reason}`, {
          hint: "see hekate providers, and try again",
        });
      const { setup, left_out } = answer.value;
      const tried = await tryProposal(context, preflight, recipe, answer.value);
      problems = tried.problems;
      if (problems.length > 0 && round < ROUNDS) continue;
      const { checks } = tried;
      if (checks.length === 0)
        throw new HekateError(`no proposed check passes on HEAD; nothing was changed\n${problems.join("\n")}`, {
          hint: 'write check = "…" in .hekate.toml',
        });
      const path = join(repo, ".hekate.toml");
      const text = withCommands(readUserFile(path) ?? "", setup, checks);
      return { setup: setup || null, checks, left_out, failed: problems, path, text };
    }
  },
});

/** Runs each command that the guard would let an agent run. Returns the checks that pass. */
async function tryProposal(
  { config, folder, progress }: WithFolder,
  preflight: Preflight,
  guess: Recipe,
  proposal: Proposal,
) {
  const recipe = { ...guess, setup: proposal.setup || undefined };
  const trial = openTrial(config, preflight, folder, preflight.base);
  const { worktree } = trial.contextFor(recipe);
  // The guard judges a path by what is there.
  await trial.run({ ...recipe, setup: undefined }, undefined);

  async function problemWith(command: string, check: Check | undefined): Promise<string | undefined> {
    const scene = guardContextAt(worktree, { role: "agent", worktree });
    const decision = await evaluateToolCall({ tool: "Bash", input: { command } }, scene, {
      ...config.guard,
      scope: "all",
    });
    if (decision.verdict !== "allow") return `$ ${command}\nNot run. ${decision.reason}`;
    progress?.log(`$ ${command}`);
    const result = await trial.run(recipe, check);
    if (result?.passed === false) return formatScriptResult(result, 1500);
    const rewritten = check ? await gitList(worktree, ["diff", "--name-only", "-z"]) : [];
    return rewritten.length > 0 ? `$ ${command}\nIt rewrites ${listSome(rewritten)}.` : undefined;
  }

  const ofSetup = recipe.setup && (await problemWith(recipe.setup, undefined));
  if (ofSetup) return { checks: [], problems: [ofSetup] };
  const checks: Proposal["checks"] = [];
  const problems: string[] = [];
  for (const check of proposal.checks) {
    const problem = await problemWith(check.run, { ...check, timeout: recipe.timeout });
    if (problem) problems.push(problem);
    else checks.push(check);
  }
  return { checks, problems };
}

/** Replaces the file's set-up and checks, and keeps its other settings and its comments. */
function withCommands(text: string, setup: string, checks: Proposal["checks"]): string {
  const replaced = statementsOf(text).filter(({ path }) => ["setup", "check", "checks"].includes(String(path[0])));
  const lineAt = (offset: number) => text.slice(0, offset).split("\n").length;
  const rest = replaced
    .reduceRight((lines, { line, end }) => lines.toSpliced(line - 1, lineAt(end) - line + 1), text.split("\n"))
    .join("\n");
  const tables = stringify({ checks: checks.map(({ run, paths }) => (paths.length > 0 ? { run, paths } : { run })) });
  return `${paragraphs(stringify({ setup }).trim(), rest.trim(), tables.trim())}\n`;
}
