// An epic's report in Markdown. It is also the body of a pull request, so it holds no local path and no secret.

import { tmpdir } from "node:os";
import { join } from "node:path";
import { paths, userHome } from "../config/paths.ts";
import type { Db } from "../store/database.ts";
import { redact } from "../system/redact.ts";
import { clip, count, dollars, listSome, oneLine, paragraphs, printable } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { ownersFolders } from "../tasks/grants.ts";
import {
  buildReport,
  costSentence,
  type EpicReport,
  outcomeSentence,
  routeOf,
  sizeOf,
  statusPhrase,
} from "./report-data.ts";

/** GitHub refuses a body of more than 65,536 characters, and people add their own. */
export const LONGEST_REPORT = 55_000;

const STATE_FOLDER = "$HEKATE_HOME";

/** This machine's folders that an epic's texts may name, each with what stands for it. */
export function localFolders({ repo, gitDir }: Epic): [string, string][] {
  return [
    [gitDir, ".git"],
    [repo, "."],
    [paths.stateDir(), STATE_FOLDER],
    [userHome(), "~"],
    [tmpdir(), "$TMPDIR"],
  ];
}

function withoutLocalPaths(text: string, id: string, folders: [string, string][]): string {
  const pools = folders.flatMap(([folder, name]) =>
    name === STATE_FOLDER ? RegExp.escape(join(folder, "worktrees", id)) : [],
  );
  const worktree = new RegExp(`(?:${pools.join("|")})/[\\w.-]+(/?)`, "g");
  return folders
    .filter(([folder]) => folder.length > 1)
    .sort(([a], [b]) => b.length - a.length)
    .reduce(
      (rest, [folder, name]) =>
        rest.replace(new RegExp(`(?<![\\w.-])${RegExp.escape(folder)}(?![\\w-])`, "g"), () => name),
      text.replace(worktree, (_, slash) => (slash ? "" : ".")),
    );
}

/** Escapes a line of a model's text so that it makes no tag, link, image or mention. Code spans are kept. */
function inline(text: string): string {
  return text.replace(/(?<!`)`[^`]+`(?!`)|[\\`<[\]]|(?<![\w.])(?:@[\w/-]+|#\d+)|^#/g, (found) => {
    if (found.length === 1) return `\\${found}`;
    return found.startsWith("`") ? found : `\`${found}\``;
  });
}

/** Text is cleaned before it is shortened, or the cut could leave half a path or half a secret. */
function writerFor(db: Db, epic: Epic) {
  const folders = [...localFolders(epic), ...ownersFolders(db, epic.id)];
  const clean = (text: string) => withoutLocalPaths(redact(printable(text)), epic.id, folders);
  return {
    line: (text: string, limit = 600) => inline(oneLine(clean(text), limit)),
    quote: (text: string) =>
      clip(clean(text).trim(), 2000)
        .split("\n")
        .map((line) => `> ${inline(line)}`.trimEnd())
        .join("\n"),
  };
}
type Writer = ReturnType<typeof writerFor>;

function table(heads: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [heads, heads.map(() => "---"), ...rows].map(line).join("\n");
}

function taskSection(task: EpicReport["tasks"][number], { line, quote }: Writer): string {
  const names = task.files.map(({ path }) => `\`${path}\``);
  const flat = task.flat_rate_usd > 0 ? `, and ${dollars(task.flat_rate_usd)} on a flat rate` : "";
  const facts = {
    Beads: task.beads_id,
    Status: task.status === "complete" ? "" : `${task.status.replace("_", " ")}${task.reason && `: ${task.reason}`}`,
    Commit: task.commit && `${task.commit.slice(0, 8)}, ${sizeOf(task.files)}`,
    Files: listSome(names, 8),
    Verified: task.status === "complete" ? task.verified : "",
    "Review findings": task.reviews.at(-1)?.findings.join("; "),
    Attempts: routeOf(task),
    Cost: task.attempts.length > 0 ? `${dollars(task.cost_usd)}${flat}` : "",
  };
  const list = Object.entries(facts).flatMap(([label, text]) => (text ? [`- ${label}: ${line(text)}`] : []));
  return paragraphs(`### ${line(task.title)} (\`${task.key}\`)`, task.summary && quote(task.summary), list.join("\n"));
}

function costSection(report: EpicReport): string {
  const rows = report.models.map(({ provider, model, tokens, cost_usd, flat_rate_usd }) => [
    provider,
    model ?? "",
    ...[tokens.input, tokens.cached, tokens.output].map((amount) => amount.toLocaleString("en-US")),
    ...[cost_usd, flat_rate_usd].map(dollars),
  ]);
  const heads = ["Provider", "Model", "Input", "Cached", "Output", "Spent", "Flat rate"];
  return paragraphs("## Cost", costSentence(report), rows.length > 0 && table(heads, rows));
}

export async function reportMarkdown(db: Db, epic: Epic): Promise<string> {
  const report = await buildReport(db, epic);
  const writer = writerFor(db, epic);
  const { line } = writer;
  const beads = report.beads_id ? ` (Beads: ${report.beads_id})` : "";
  const checks = report.checks.map((command) => `\`${command}\``).join(", ");
  const concerns = report.needs_a_look.slice(0, 50).map(({ text }) => `- ${line(text)}`);
  if (report.needs_a_look.length > concerns.length) concerns.push(`- And ${report.needs_a_look.length - 50} more.`);
  const head = [
    `# ${line(report.title)}`,
    line(`Epic \`${report.id}\`${beads} ${statusPhrase(report)}, on \`${report.branch}\`. ${outcomeSentence(report)}`),
    "## Needs a look",
    concerns.join("\n") || "Nothing was flagged.",
    "## Tasks",
    checks ? line(`The check is ${checks}.`) : "This repository has no check.",
  ];
  const cost = costSection(report);

  const more = (left: number) => `And ${count(left, "more task")}: see \`hekate report ${report.id}\`.`;
  let room = LONGEST_REPORT - [...head, more(report.tasks.length), cost].join("\n\n").length;
  const sections = report.tasks
    .map((task) => taskSection(task, writer))
    .filter((section) => {
      room -= section.length + 2;
      return room > 0;
    });
  const left = report.tasks.length - sections.length;
  if (left > 0) sections.push(more(left));
  return `${[...head, ...sections, cost].join("\n\n")}\n`;
}
