import { cleanEpic, fetchBases, mergeStatusOf } from "../../actions/clean.ts";
import { type Home, openHome, openReconciled } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { requireRepository } from "../../git/repository.ts";
import { EXIT, messageOf } from "../../system/errors.ts";
import { type Epic, epicsOfRepository } from "../../tasks/epics.ts";
import { isCleaned } from "../../tasks/result-commit.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

type Outcome = { id: string; action: "removed" | "would remove" | "kept" | "failed"; reason: string; kept: string[] };

export default command({
  summary: "Remove the branches, refs, logs and worktrees of this repository's merged epics",
  examples: ["hekate clean --dry-run", "hekate clean"],
  args: {
    epic: { type: "positional", required: false, description: "Only this epic" },
    "dry-run": { type: "boolean", description: "Only say what would be removed" },
    ...jsonFlag,
  },
  async run(args) {
    const dryRun = args["dry-run"] ?? false;
    const home = dryRun ? openHome() : await openReconciled();
    const all =
      args.epic === undefined
        ? epicsOfRepository(home.db, (await requireRepository(process.cwd())).gitDir)
        : [await findEpic(home.db, args.epic)];
    const epics: Epic[] = [];
    for (const epic of all) if (!(await isCleaned(epic))) epics.push(epic);
    for (const name of await fetchBases(epics))
      narrate.warn(`${name} could not be fetched, so a merge there may be missed`);

    const outcomes: Outcome[] = [];
    for (const epic of epics) outcomes.push(await outcomeOf(home, epic, dryRun));
    const lines = outcomes.flatMap(({ id, action, reason, kept }) => [
      `${id}: ${action}, ${reason}`,
      ...kept.map((line) => `  ${line}`),
    ]);
    report(args.json, { dry_run: dryRun, epics: outcomes }, lines.join("\n") || "There is nothing to clean.");
    return outcomes.some(({ action }) => action === "failed") ? EXIT.failed : EXIT.done;
  },
});

async function outcomeOf({ db, config }: Home, epic: Epic, dryRun: boolean): Promise<Outcome> {
  const { id } = epic;
  try {
    const verdict = await mergeStatusOf(db, epic);
    if (!verdict.merged) return { id, action: "kept", reason: `as ${verdict.why}`, kept: [] };
    const kept = dryRun ? [] : await cleanEpic(db, config, epic, verdict.into);
    return { id, action: dryRun ? "would remove" : "removed", reason: `as it is in ${verdict.into}`, kept };
  } catch (error) {
    return { id, action: "failed", reason: `as ${messageOf(error)}`, kept: [] };
  }
}
