import { openReconciled } from "../../actions/context.ts";
import { type Merged, mergeEpic } from "../../actions/merge.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { dispatchAlerts } from "../../alerts/dispatch.ts";
import { repositoryAround } from "../../git/repository.ts";
import { recordEvent } from "../../store/events.ts";
import { HekateError } from "../../system/errors.ts";
import { count } from "../../system/text.ts";
import { hasEnded } from "../../tasks/epics.ts";
import { requireUncleaned } from "../../tasks/result-commit.ts";
import { isDone, tasksOf } from "../../tasks/tasks.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

const WORDS: Record<Merged["how"], string> = {
  "fast-forward": "was merged into",
  merge: "was merged into",
  squash: "was squashed into",
  already: "is already in",
};

export default command({
  summary: "Merge an epic's result into the branch that you have checked out",
  examples: ["hekate merge oauth", "hekate merge --squash"],
  args: { ...epicArgument, squash: { type: "boolean", description: "As one commit" }, ...jsonFlag },
  async run(args) {
    const { db, config } = await openReconciled();
    const epic = await findEpic(db, args.epic);
    await requireUncleaned(epic);
    if (!hasEnded(epic)) {
      const hint = `hekate wait ${epic.id}; or hekate cancel ${epic.id}, to merge what has landed`;
      throw new HekateError(`${epic.id} is still ${epic.status}; nothing was changed`, { hint });
    }
    const here = await repositoryAround(process.cwd());
    const tasks = tasksOf(db, epic.id);
    const merged = await mergeEpic(here?.gitDir === epic.gitDir ? here : epic, epic, tasks, args.squash ?? false);
    if (merged.how !== "already") recordEvent(db, "epic_merged", { epic: epic.id, ...merged });
    dispatchAlerts(db, config);
    const missing = tasks.filter((task) => !isDone(task)).length;
    if (missing > 0) narrate.warn(`${epic.id} is ${epic.status}: ${count(missing, "task")} did not land`);
    const text =
      merged.how === "already" && !tasks.some(({ state }) => state === "landed")
        ? `Nothing of ${epic.id} has landed, so nothing was merged.`
        : `${epic.branch} ${WORDS[merged.how]} ${merged.into} (${merged.commit.slice(0, 8)}).`;
    report(args.json, { id: epic.id, ...merged }, text);
  },
});
