import { type Graph, graphOf, isGroup, subtree, workUnder } from "../beads/graph.ts";
import { type Issue, isClosed, readIssues } from "../beads/issues.ts";
import { actorOf, findBd, findBeads, NO_BD } from "../beads/locate.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { rateTasks } from "../planning/complexity.ts";
import { type CreateEpicInput, type Started, startEpic } from "../planning/create-epic.ts";
import { type Preflight, runPreflight } from "../planning/preflight.ts";
import type { Db } from "../store/database.ts";
import { environment } from "../system/environment.ts";
import { badInput, HekateError, messageOf } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { count, listSome, oneLine, paragraphs } from "../system/text.ts";
import type { NewTaskColumns } from "../tasks/add.ts";
import { epicsOfRepository } from "../tasks/epics.ts";
import { readPlan } from "../tasks/plan.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { becauseOfBeads, complexityOf, keyFor, wordingOf } from "./issue-to-task.ts";

/** The epic has no id yet, so it has claimed nothing. */
const UNCLAIMED_ACTOR = actorOf("");

/** Records an epic for a Beads issue and all that is open below it. It writes nothing to Beads: the sync does. */
export async function startFromBeads(db: Db, config: Config, order: CreateEpicInput, name: string): Promise<Started> {
  const preflight = await runPreflight(config, order.cwd, order.base);
  const graph = await readGraph(config, preflight);
  const root = findIssue(graph, name.trim());
  const earlier = epicsOfRepository(db, preflight.gitDir).findLast(({ beadsId }) => beadsId === root.id);
  if (earlier?.endedAt === null) return { epic: earlier, repeated: true, remarks: [] };
  if (isClosed(root)) throw badInput(`${root.id} is closed; nothing was started`, `bd reopen ${root.id}`);

  const request = paragraphs(root.title, root.description, root.design, root.acceptance_criteria);
  const extra = { beadsId: root.id };
  const isUnplanned = isGroup(root) && subtree(graph, root).length === 1;
  if (isUnplanned) return startEpic(db, config, { ...order, request, extra });

  const all = workUnder(graph, root, UNCLAIMED_ACTOR);
  const open = all.filter(({ issue }) => !isClosed(issue));
  if (open.every(({ hold }) => hold)) {
    const cause = open.length > 0 ? listSome(open.flatMap(({ hold }) => hold ?? [])) : "it has no open task";
    throw badInput(`nothing of ${root.id} can be run: ${oneLine(cause, 600)}`, `see bd show ${root.id}`);
  }

  const taken = new Set<string>();
  const keys = new Map(open.map(({ issue }) => [issue.id, keyFor(issue, taken)]));
  const unrated = open.flatMap(({ issue }) =>
    complexityOf(issue) ? [] : { id: issue.id, ...wordingOf(graph, issue, root.id) },
  );
  const { complexities, remark } = await rateTasks(db, config, preflight, unrated);
  const tasks = open.map(({ issue, after }) => ({
    id: keys.get(issue.id),
    ...wordingOf(graph, issue, root.id),
    complexity: complexityOf(issue) ?? complexities.get(issue.id),
    depends_on: after.flatMap(({ id }) => keys.get(id) ?? []),
  }));
  const columns = new Map(
    open.map(({ issue: { id, priority }, hold }): [string | undefined, NewTaskColumns] => [
      keys.get(id),
      { beadsId: id, priority, ...(hold && { state: "asking", ...becauseOfBeads(hold) }) },
    ]),
  );
  const plan = readPlan({ title: root.title, tasks }, { name: `the Beads issue ${root.id}` });
  const extraFor = ({ id }: { id: string }) => columns.get(id) ?? {};
  const started = await startEpic(db, config, { ...order, request, plan, extra, extraFor });

  const closed = all.length - open.length;
  const landedBefore = earlier && !order.base && tasksOf(db, earlier.id).some(({ landedAs }) => landedAs);
  const remarks = [
    remark,
    closed > 0 && `It leaves out ${count(closed, "closed issue")}.`,
    landedBefore && `The work of its earlier run is on ${earlier.branch}; agents see it only if you have merged that.`,
  ];
  return { ...started, remarks: [...started.remarks, ...remarks.filter((text) => typeof text === "string")] };
}

async function readGraph({ beads }: Config, preflight: Preflight): Promise<Graph> {
  if (!beads.enabled) throw badInput("Beads is turned off", `remove [beads] enabled = false from ${paths.config()}`);
  const dir = findBeads(preflight);
  if (!dir) throw badInput(`${preflight.repo} does not use Beads: it has no .beads`, "bd init sets that up");
  const searchPath = environment().searchPath;
  if (!findBd(searchPath)) throw badInput(NO_BD, "install Beads, or give the epic as text or with --plan");
  try {
    return graphOf(await readIssues({ dir, searchPath, timeoutMs: beads.timeout, actor: "hekate" }));
  } catch (cause) {
    throw new HekateError(`${messageOf(cause)}; nothing was started`, { hint: "see bd doctor", cause });
  }
}

/** Finds an issue by a prefix of its id, with or without the repository's prefix. Its children are not rival matches. */
function findIssue({ issues }: Graph, name: string): Issue {
  const matches = [...issues.values()].filter(({ id }) => name && (id.startsWith(name) || id.includes(`-${name}`)));
  const [first, ...others] = matches.filter(({ id }) => !matches.some((other) => id.startsWith(`${other.id}.`)));
  const found = issues.get(name) ?? (others.length === 0 ? first : undefined);
  if (found) return found;
  const shown = oneLine(name, 80);
  if (first) throw badInput(`${shown} could be ${listSome([first, ...others].map(({ id }) => id))}`, "give more of it");
  throw badInput(`Beads has no issue ${shown || "without an id"}`, didYouMean(name, issues.keys()) ?? "see bd list");
}
