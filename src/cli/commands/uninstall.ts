import { existsSync, readdirSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import { paths } from "../../config/paths.ts";
import { repositoryAround, requireRepository } from "../../git/repository.ts";
import { applyChanges, describeChanges, listChanges } from "../../setup/changes.ts";
import { knownPlaces, type Place, projectPlace, uninstallChanges, userPlace } from "../../setup/installation.ts";
import { removePluginFolders } from "../../setup/plugin/install.ts";
import { planPurge, purge } from "../../setup/purge.ts";
import { openScratch } from "../../setup/scratch.ts";
import { SCOPES, type Scope } from "../../setup/settings-file.ts";
import { copyOfState } from "../../setup/state-copy.ts";
import { badInput } from "../../system/errors.ts";
import { SELF } from "../../system/self.ts";
import { command, jsonFlag } from "../command.ts";
import { exitInterrupted } from "../interrupt.ts";
import { report } from "../output.ts";

export default command({
  summary: "Take Hekate's hooks and plugin out of Claude Code",
  examples: ["hekate uninstall", "hekate uninstall --scope project", "hekate uninstall --purge --dry-run"],
  args: {
    purge: { type: "boolean", description: "Also remove state, logs and worktrees, unless that would lose work" },
    scope: { type: "enum", options: [...SCOPES], description: "Only from these settings; by default from all" },
    "dry-run": { type: "boolean", description: "Show what would go, and change nothing" },
    ...jsonFlag,
  },
  async run(args, { cwd }) {
    if (args.purge && args.scope)
      throw badInput("--purge removes the state that every scope uses", "leave out --scope");
    const places = await placesIn(args.scope, cwd);
    const changes = uninstallChanges(places);
    await using scratch = openScratch(() => exitInterrupted("Stopped; run it again to finish."));
    using db = args.purge ? copyOfState(scratch) : undefined;
    const state = args.purge ? await planPurge(db) : undefined;

    const written = !args["dry-run"] && !scratch.interrupted;
    if (written) {
      applyChanges(changes);
      for (const { path } of places) removePluginFolders(path);
      for (const { path } of places.filter(({ gitDir }) => gitDir)) {
        const wasDeleted = changes.some((change) => change.path === path && change.after === undefined);
        if (wasDeleted && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
      }
      if (state) await purge(state);
    }

    const removed = state?.paths ?? [];
    const branches = state?.branches ?? [];
    const config =
      existsSync(paths.config()) || existsSync(paths.keys()) ? `, and its config and keys in ${paths.configDir()}` : "";
    const text = [
      describeChanges(changes) || "No settings file holds Hekate's hooks.",
      ...removed.map((path) => `${path}\n  delete it`),
      ...branches.map((branch) => `The unmerged branch ${branch} stays.`),
      written ? `Done. The program stays at ${SELF}${config}.` : "Nothing was changed.",
    ].join("\n");
    report(args.json, { written, changes: listChanges(changes), removed, unmerged_branches: branches }, text);
  },
});

async function placesIn(scope: Scope | undefined, cwd: string): Promise<Place[]> {
  if (scope) return [scope === "user" ? userPlace() : projectPlace(await requireRepository(cwd))];
  return knownPlaces(Bun.which("git") ? await repositoryAround(cwd) : undefined);
}
