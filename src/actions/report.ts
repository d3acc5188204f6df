import * as v from "valibot";
import { whole } from "../config/values.ts";
import { diffText } from "../git/repository.ts";
import { attemptRangeOf, diffRangeOf } from "../reporting/diff-range.ts";
import { metricsText } from "../reporting/metrics.ts";
import { buildReport } from "../reporting/report-data.ts";
import { reportMarkdown } from "../reporting/report-markdown.ts";
import { statsOf } from "../reporting/stats.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { badInput } from "../system/errors.ts";
import { requireUncleaned, resultOf } from "../tasks/result-commit.ts";
import { action, option, optionalText } from "./action.ts";
import { requireFetched, warnIfOutOfReach } from "./owner.ts";
import { findEpicOrTask, reconcileAndFindEpic } from "./resolve-id.ts";

export const readReport = action({
  input: { epic: optionalText, markdown: option },
  agents: "allowed",
  async run(context, { markdown, ...input }) {
    const epic = await reconcileAndFindEpic(context, input.epic);
    warnIfOutOfReach(context, epic);
    return (markdown ? reportMarkdown : buildReport)(context.db, epic);
  },
});

/** With the encoding latin1, each character of the diff stands for one byte. */
export const readDiff = action({
  input: {
    id: optionalText,
    attempt: v.optional(whole(1)),
    stat: option,
    binary: option,
    encoding: v.optional(v.picklist(["utf8", "latin1"]), "utf8"),
  },
  agents: "allowed",
  async run(context, { id, attempt, stat, binary, encoding }) {
    await reconcile(context.db, context.config);
    const { epic, task } = await findEpicOrTask(context, id, { needsWork: true });
    requireFetched(context, epic);
    await requireUncleaned(epic);
    if (attempt && !task)
      throw badInput("--attempt is for one task", `hekate diff ${epic.id}.TASK --attempt ${attempt}`);
    const ofTask = task && (attempt ? attemptRangeOf(context, epic, task, attempt) : diffRangeOf(context, epic, task));
    const [from, to] = (await ofTask) ?? [epic.base, await resultOf(epic)];
    const flags = stat ? ["--stat"] : binary ? ["--binary"] : [];
    return { id: (task ?? epic).id, from, to, diff: await diffText(epic.repo, from, to, flags, { encoding }) };
  },
});

export const readStats = action({
  input: { since: v.optional(v.number()) },
  agents: "allowed",
  run: ({ db }, { since }) => statsOf(db, since),
});

export const readMetrics = action({ input: {}, agents: "allowed", run: ({ db, config }) => metricsText(db, config) });
