import type { Context } from "../../actions/action.ts";
import { inspectClaude } from "../../claude/inspect.ts";
import { isCiFile } from "../../config/toolchains/ci.ts";
import { filesAt } from "../../git/repository.ts";
import { configOf, isSet } from "../../setup/draft.ts";
import { isModelHook, ownHooks, statusLineIn } from "../../setup/own-entries.ts";
import { peekSettings, readSettings, settingsPaths } from "../../setup/settings-file.ts";
import { orFault, type Survey } from "../../setup/survey.ts";
import { explain, HekateError } from "../../system/errors.ts";
import { proposeCheck } from "../suggest-check.ts";
import type { Wizard } from "./dialogue.ts";

export async function askForClaude({ dialogue, draft, found, scratch }: Wizard): Promise<void> {
  while (found.claude instanceof HekateError) {
    const path = await dialogue.text("Where is Claude Code? Leave this empty to install it later.");
    if (path === "") return;
    found.claude = await orFault(inspectClaude(path, scratch.folder));
    if (found.claude instanceof HekateError) dialogue.tell({ kind: "warning", text: found.claude.message });
    else draft.settings.push({ path: ["agents", "claude"], value: found.claude.path });
  }
}

export async function askForCheck({ dialogue, draft, found: { project } }: Wizard): Promise<void> {
  if (!project || project instanceof HekateError || project.chosen || project.recipe.checks.length > 0) return;
  draft.check = await dialogue.text("Which command checks this project? It goes in .hekate.toml; empty for none.");
}

export async function askAboutApproval({ dialogue, draft }: Wizard): Promise<void> {
  if (!dialogue.interactive || isSet(draft, "planner", "approve")) return;
  const value = await dialogue.confirm("Should each plan wait for your approval before agents start?", false);
  draft.settings.push({ path: ["planner", "approve"], value });
}

export async function offerExtras({ dialogue, draft, found }: Wizard): Promise<void> {
  const { extras } = draft;
  const settings = readSettings(draft.place.path);
  const theirs = ownStatusLineAt(found);
  if (theirs && extras.statusLine) {
    const text = `Your status line in ${theirs} stays; it can call hekate statusline itself.`;
    dialogue.tell({ kind: "warning", text });
  }
  extras.statusLine = !theirs && extras.statusLine !== false;
  const offers = [
    {
      value: "stopJudge",
      label: "Have a model check that Claude has finished (spends tokens)",
      settled: extras.stopJudge || ownHooks(settings).some(isModelHook),
    },
    {
      value: "summaries",
      label: "Learn lessons from each session (spends tokens)",
      settled: configOf(draft).hooks.summaries,
    },
  ].filter(({ settled }) => !settled);

  const wanted = offers.length > 0 ? await dialogue.pickSome("Any extras?", offers) : [];
  if (wanted.includes("stopJudge")) extras.stopJudge = "prompt";
  if (wanted.includes("summaries")) draft.settings.push({ path: ["hooks", "summaries"], value: true });
}

/** The file in which the user has a status line of their own. One in another scope would be hidden, or hide ours. */
function ownStatusLineAt({ repository }: Survey): string | undefined {
  const { user, shared, project } = settingsPaths;
  const files = [user(), ...(repository ? [shared(repository.repo), project(repository.repo)] : [])];
  return files.find((path) => statusLineIn(peekSettings(path).text)?.own === false);
}

/** After the config is written, since a model must read the CI files. */
export async function offerSuggestion({ dialogue, draft, found, scratch }: Wizard, context: Context): Promise<void> {
  const { project, repository } = found;
  if (!repository || !project || project instanceof HekateError || project.chosen || draft.check) return;
  if (!(await filesAt(repository.repo, "HEAD")).some(isCiFile)) return;
  if (
    !(await dialogue.confirm(
      "Have a model read this project's CI files and propose its check? That spends tokens.",
      false,
    ))
  )
    return dialogue.tell({ kind: "info", text: "hekate check --suggest proposes a check from the CI files." });
  const agree = () => dialogue.confirm("Write this to .hekate.toml?", true);
  await proposeCheck(context, scratch.folder, agree).catch((error) => {
    if (!(error instanceof HekateError)) throw error;
    dialogue.tell({ kind: "warning", text: explain(error) });
  });
}
