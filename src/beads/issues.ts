// The reads and writes that Hekate makes, using only flags that both bd 0.62 and 1.x have.
import * as v from "valibot";
import { waitUntil } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { pidsWithVariable } from "../system/platform.ts";
import { clip } from "../system/text.ts";
import { BdError, type Beads, bd } from "./bd.ts";

const text = v.nullish(v.string(), "");
const time = v.pipe(
  text,
  v.transform((value) => Date.parse(value) || undefined),
);

/** Any JSON is allowed there, and only an object is of use. */
const metadata = v.fallback(
  v.pipe(
    v.unknown(),
    v.transform((value) => (typeof value === "string" ? parseJson(value) : value)),
    v.record(v.string(), v.unknown()),
  ),
  {},
);

const BLOCKING = ["blocks", "conditional-blocks", "waits-for"];

const issueSchema = v.pipe(
  v.object({
    id: v.pipe(v.string(), v.regex(/^[^\s-]\S*$/)),
    title: text,
    description: text,
    design: text,
    acceptance_criteria: text,
    notes: text,
    status: v.nullish(v.string(), "open"),
    priority: v.nullish(v.number(), 0),
    issue_type: v.nullish(v.string(), "task"),
    assignee: text,
    close_reason: text,
    created_at: time,
    closed_at: time,
    defer_until: time,
    metadata,
    parent: text,
    dependencies: v.nullish(v.array(v.object({ depends_on_id: text, type: text })), []),
  }),
  v.transform(({ dependencies, parent, ...issue }) => ({
    ...issue,
    parent: parent || (dependencies.find(({ type }) => type === "parent-child")?.depends_on_id ?? ""),
    blockedBy: dependencies.filter(({ type }) => BLOCKING.includes(type)).map((edge) => edge.depends_on_id),
  })),
);
export type Issue = v.InferOutput<typeof issueSchema>;

export const isClosed = ({ status }: Issue) => status === "closed";

/** Versions differ in whether one issue comes as an object or in an array, and none as `null` or `[]`. */
function issuesIn(payload: unknown): Issue[] {
  const parsed = v.safeParse(v.array(issueSchema), [payload ?? []].flat());
  if (parsed.success) return parsed.output;
  const [problem] = parsed.issues;
  throw new BdError(`bd's answer could not be read (${v.getDotPath(problem)}: ${problem.message})`, "refused");
}

function onlyIssueIn(payload: unknown): Issue {
  const [issue] = issuesIn(payload);
  if (!issue) throw new BdError("bd's answer names no issue", "refused");
  return issue;
}

const EVERY = ["list", "--all", "--limit=0", "--include-gates"];

/** One call gives a consistent graph of any depth; `--parent` would take one for each issue that may have children. */
export async function readIssues(beads: Beads): Promise<Issue[]> {
  return issuesIn(await bd(beads, EVERY));
}

export async function readIssue(beads: Beads, id: string): Promise<Issue> {
  return onlyIssueIn(await bd(beads, [...EVERY, `--id=${id}`]));
}

type Draft = Pick<Issue, "title" | "description" | "issue_type" | "priority" | "metadata"> &
  Partial<Pick<Issue, "acceptance_criteria" | "parent" | "blockedBy">>;

/** Beads' text columns hold 64 KB. */
const MAX_TEXT = 20_000;

const CREATING = "HEKATE_BD_CREATE";

export async function createIssue(beads: Beads, draft: Draft): Promise<Issue> {
  const { description, parent = "", blockedBy = [] } = draft;
  const flags = Object.entries({
    title: draft.title,
    type: draft.issue_type,
    priority: String(draft.priority),
    metadata: JSON.stringify(draft.metadata),
    "body-file": description.trim() && "-",
    acceptance: clip(draft.acceptance_criteria ?? "", MAX_TEXT),
    parent,
    deps: blockedBy.join(","),
  }).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  const options = { stdin: clip(description, MAX_TEXT), env: { [CREATING]: digest(beads.dir) } };
  return { ...onlyIssueIn(await bd(beads, ["create", ...flags], options)), parent, blockedBy };
}

/** A `bd create` outlives a caller that was killed. Until it has ended, a read may miss its issue. */
export async function awaitStrayCreates(dir: string, limitMs: number): Promise<void> {
  await waitUntil(() => pidsWithVariable(CREATING, digest(dir)).length === 0, limitMs, 100);
}

type Changes = Partial<Record<"status" | "assignee" | "parent" | "append-notes", string>>;

export async function updateIssue(beads: Beads, id: string, changes: Changes): Promise<void> {
  await bd(beads, ["update", id, ...Object.entries(changes).map(([name, value]) => `--${name}=${value}`)]);
}

type Wording = Pick<Issue, "title" | "description" | "acceptance_criteria"> & { complexity: number };

export async function rewordIssue(beads: Beads, id: string, wording: Wording): Promise<Issue> {
  const flags = [
    `--title=${wording.title}`,
    `--acceptance=${clip(wording.acceptance_criteria, MAX_TEXT)}`,
    `--set-metadata=complexity=${wording.complexity}`,
    "--body-file=-",
  ];
  return onlyIssueIn(await bd(beads, ["update", id, ...flags], { stdin: clip(wording.description, MAX_TEXT) }));
}

/** Throws if someone else was first, to claim it or to close it. */
export async function claimIssue(beads: Beads, before: Issue): Promise<void> {
  const after = onlyIssueIn(await bd(beads, ["update", before.id, "--claim"]));
  if (!after.closed_at || after.closed_at === before.closed_at) return;
  // In 0.62 a claim reopens an issue that was closed a moment ago. Its new `closed_at` reveals that.
  await closeIssue(beads, after, after.close_reason || "Closed", { force: true });
  await updateIssue(beads, before.id, { assignee: "" });
  throw new BdError(`${before.id} was closed while it was being claimed`, "refused");
}

/** Also updates `issue`, which later writes of the same sync read. */
export async function closeIssue(beads: Beads, issue: Issue, reason: string, { force = false } = {}): Promise<void> {
  await bd(beads, ["close", issue.id, `--reason=${reason}`, ...(force ? ["--force"] : [])]);
  Object.assign(issue, { status: "closed", close_reason: reason });
}

export async function changeBlocker(beads: Beads, verb: "add" | "remove", id: string, blocker: string): Promise<void> {
  await bd(beads, ["dep", verb, id, blocker]);
}
