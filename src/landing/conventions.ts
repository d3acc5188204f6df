// How a repository words its commits and names its branches, as most of its recent ones show.
import { basename, dirname } from "node:path";
import { git } from "../git/git.ts";
import { slug } from "../system/ids.ts";
import type { Epic } from "../tasks/epics.ts";
import type { TaskKind } from "../tasks/plan.ts";
import type { Task } from "../tasks/tasks.ts";

const CONVENTIONAL = /^(feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(\([^)]*\))?!?: /;
const TICKET = /\b(?!(?:UTF|SHA|ISO|RFC|CVE|AES)-)[A-Z][A-Z0-9]+-\d+\b/;
const TICKET_FIRST = /^\[?[A-Z][A-Z0-9]+-\d+\]?:? /;
const AREA = /^[\w./-]+: /;

/** The first is the Conventional Commits type; branches use any of them. */
const TYPES: Record<TaskKind, [string, ...string[]]> = {
  feature: ["feat", "feature", "features"],
  bugfix: ["fix", "bugfix", "bug", "hotfix"],
  refactor: ["refactor", "chore"],
  test: ["test", "tests", "chore"],
  docs: ["docs", "doc", "chore"],
  research: ["docs", "chore"],
};

export type Work = { kind: TaskKind; files: string[] };

/** Several tasks as one piece of work: a feature if any of them is, and else what the first is. */
export function workOf(tasks: Task[]): Work {
  const own = tasks.filter(({ origin, state }) => origin === "plan" && state === "landed");
  const kind = own.some((task) => task.kind === "feature") ? "feature" : (own[0]?.kind ?? "feature");
  return { kind, files: own.flatMap(({ files }) => files) };
}

const mostly = (samples: string[], holds: (sample: string) => boolean) =>
  samples.filter(holds).length * 2 > samples.length;

const commonest = (words: string[]) =>
  [...Map.groupBy(words, (word) => word)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];

const lowered = (text: string) => text.replace(/^[A-Z](?=[a-z]+\b)/, (letter) => letter.toLowerCase());

type Origin = Pick<Epic, "request" | "title" | "baseBranch">;

const ticketOf = ({ request, title, baseBranch }: Origin) => TICKET.exec(`${title} ${request} ${baseBranch}`)?.[0];

/** A subject in the style of the recent ones. One that has that style already is not changed. */
export function styledLike(recent: string[], plain: string, { kind, files }: Work, origin: Origin): string {
  const usual = (shape: RegExp) => mostly(recent, (subject) => shape.test(subject));
  if (CONVENTIONAL.test(plain)) return plain;
  if (usual(CONVENTIONAL))
    return plain.startsWith('Revert "') ? `revert: ${plain.slice(8, -1)}` : `${TYPES[kind][0]}: ${lowered(plain)}`;
  if (plain.startsWith('Revert "') || TICKET_FIRST.test(plain) || AREA.test(plain)) return plain;

  const words = recent.map((subject) => subject.replace(TICKET_FIRST, "").replace(AREA, ""));
  const cased = mostly(words, (subject) => /^[a-z]+ /.test(subject)) ? lowered(plain) : plain;
  const ticket = ticketOf(origin);
  if (usual(TICKET_FIRST) && ticket) {
    const frames = recent.flatMap((subject) => TICKET_FIRST.exec(subject)?.[0].replace(/\w+-\d+/, ticket) ?? []);
    return `${commonest(frames)}${cased}`;
  }
  const area = commonest(files.map(areaOf));
  return usual(AREA) && !usual(TICKET_FIRST) && area ? `${area}: ${cased}` : cased;
}

function areaOf(path: string): string {
  const folder = basename(dirname(path));
  return [".", "src", "lib"].includes(folder) ? basename(path).replace(/(?<=.)\..*/, "") : folder;
}

async function subjectsBefore({ repo, base }: Epic, which: "--merges" | "--no-merges"): Promise<string[]> {
  return (await git(repo, ["log", which, "--no-show-signature", "-30", "--format=%s", base, "--"])).split("\n");
}

export async function styledSubject(epic: Epic, plain: string, work: Work): Promise<string> {
  return styledLike(await subjectsBefore(epic, "--no-merges"), plain, work, epic);
}

/** Branches whose names do not show how people name their own work. */
const NOT_A_TOPIC =
  /^(main|master|trunk|dev|develop|next|staging|production|gh-pages|v?\d.*|(hekate|release|stable|dependabot|renovate|revert|gh-readonly-queue)[/-].*)$/;

type Samples = { local: string[]; others: string[] };

/** A branch's name in the style of the others, or undefined where they show none. */
export function namedLike({ local, others }: Samples, { kind }: Work, origin: Origin): string | undefined {
  const topics = (names: string[]) => [...new Set(names)].filter((name) => !NOT_A_TOPIC.test(name));
  const foldersOf = (names: string[]) => topics(names).map((name) => /^([^/]+)\//.exec(name)?.[1] ?? "");
  const all = topics([...local, ...others]);
  const ticket = mostly(all, (name) => TICKET.test(name)) ? ticketOf(origin) : undefined;
  const words = [ticket, slug(origin.title.replace(ticket ?? "", ""), 40)].filter(Boolean).join("-");
  if (!words) return undefined;

  const folders = foldersOf(all);
  if (mostly(folders, (folder) => Object.values(TYPES).flat().includes(folder))) {
    const long = folders.includes("feature") || folders.includes("bugfix");
    const unseen = kind === "feature" && long ? "feature" : TYPES[kind][0];
    return `${commonest(folders.filter((folder) => TYPES[kind].includes(folder))) ?? unseen}/${words}`;
  }
  // A prefix such as `ana/` is usually a person's name, and the local branches show which one this user has.
  const own = commonest(foldersOf(local));
  if (own && mostly(folders, Boolean)) return `${own}/${words}`;
  return ticket && words;
}

/** The subjects of merges give the names of branches that have since been deleted. */
export async function conventionalBranch(epic: Epic, work: Work, remote: string[]): Promise<string | undefined> {
  const local = (await git(epic.repo, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])).split("\n");
  const merged = (await subjectsBefore(epic, "--merges")).flatMap(
    (subject) => /^Merge (?:pull request #\d+ from [^/]+\/|branch ')([^\s']+)/.exec(subject)?.[1] ?? [],
  );
  return namedLike({ local: local.filter(Boolean), others: [...remote, ...merged] }, work, epic);
}
