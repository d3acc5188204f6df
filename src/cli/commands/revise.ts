import { type Home, openReconciled } from "../../actions/context.ts";
import { awaitInEpic } from "../../actions/wait.ts";
import { requireExtensible } from "../../planning/extend-epic.ts";
import { rootMentions } from "../../planning/mentions.ts";
import { runFor } from "../../planning/planner.ts";
import { adoptRevision, draftRevision, requireSplittable } from "../../planning/revision.ts";
import { epicView } from "../../reporting/status.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import { badInput, EXIT, HekateError, messageOf } from "../../system/errors.ts";
import { type Epic, getEpic, hasEnded, type Replan, requestReplan, updateEpic } from "../../tasks/epics.ts";
import { planNews, revisionFault } from "../../workers/plan.ts";
import { detachFlag, epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { epicAndText, taskOf } from "../epic-and-text.ts";
import { narrate, report } from "../output.ts";

export default command({
  summary: "Have the planner change the tasks that have not started, or split one that is too hard",
  examples: ['hekate revise oauth "keep sessions in Redis, not in memory"', "hekate revise oauth --split tokens"],
  args: {
    ...epicArgument,
    change: { type: "positional", required: false, valueHint: '"<change>"', description: "What should be different" },
    split: { type: "string", valueHint: "TASK", description: "Split this task for the providers that are not out" },
    ...detachFlag,
    ...jsonFlag,
  },
  async run(args) {
    const home = await openReconciled();
    const { db, config } = home;
    const [epic, typed] = await epicAndText(db, args.epic, args.change);
    const { id } = epic;
    const whole = args.split === undefined ? undefined : await taskOf(db, epic, args.split);
    if (whole) requireSplittable(whole);
    else if (!typed.trim()) throw badInput("the change is empty", `say what to change: hekate revise ${id} "…"`);
    await requireExtensible(db, epic);
    const text = rootMentions(typed.trim(), process.cwd(), epic.repo);
    const replan: Replan = whole ? { kind: "split", text, task: whole.id } : { kind: "revise", text };

    narrate.log("Planning…");
    const stopped = epic.status === "paused" || hasEnded(epic);
    const remarks = await (stopped ? reviseHere(home, epic, replan) : handOver(home, epic, replan, args.detach));
    const now = getEpic(db, id);
    const waiting = `The change is noted, and waits for the planner. See hekate status ${id}.`;
    report(args.json, epicView(db, now), now.replan ? waiting : planNews(db, config, id, "is revised", remarks));
    return now.replan && !args.detach ? EXIT.needsPerson : EXIT.done;
  },
});

const pending = ({ id }: Epic) =>
  new HekateError(`${id} is already being revised; nothing was changed`, {
    hint: `see hekate status ${id}, and try again`,
  });

const failure = (reason: string) =>
  new HekateError(`the plan stays as it was: ${reason}`, { hint: "see hekate providers, and try again" });

/** A stopped epic has no workers, and nothing to hold back meanwhile. */
async function reviseHere({ db, config }: Home, epic: Epic, replan: Replan): Promise<string[]> {
  if (epic.replan && !hasEnded(epic)) throw pending(epic);
  try {
    const revision = await draftRevision(db, config, epic, replan, runFor(epic));
    if (epic.replan) updateEpic(db, epic.id, { replan: null });
    adoptRevision(db, epic, revision);
    await reconcile(db, config);
    return revision.remarks;
  } catch (error) {
    throw failure(messageOf(error));
  }
}

/** A worker does it, so that the tasks which wait for it go on even if this command is interrupted. */
async function handOver(home: Home, epic: Epic, replan: Replan, detach: boolean | undefined): Promise<string[]> {
  const { db } = home;
  if (!requestReplan(db, epic.id, replan)) throw pending(epic);
  await awaitInEpic(home, epic.id, () => detach || !getEpic(db, epic.id).replan);
  const now = getEpic(db, epic.id);
  const fault = !now.replan && revisionFault(db, epic.id);
  if (fault) throw failure(fault);
  return now.notes.filter((note) => !epic.notes.includes(note));
}
