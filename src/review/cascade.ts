import type { Provider } from "../config/providers.ts";
import { type Hearing, opinionOf } from "./ask-reviewer.ts";
import { recordFirstOpinion } from "./reviewer-order.ts";
import { isConfident, leans, type Verdict } from "./verdict.ts";
import { forgetFailures, keepAnswers } from "./verdict-cache.ts";

export type Ruling =
  | { kind: "pass" }
  | { kind: "fail"; findings: string[] }
  | { kind: "wait"; reason: string; until: number }
  /** Every reviewer answered, and none would say. */
  | { kind: "unsure"; reason: string }
  /** Reviewers are missing, and waiting will not bring them back. */
  | { kind: "unheard"; reason: string };

/** Each part costs at least one prompt. */
export const MOST_PARTS = 30;

/** Takes each part of a change up the ladder. The agent gets the findings of all parts at once. */
export async function runCascade(hearing: Hearing): Promise<Ruling> {
  const rulings: Ruling[] = [];
  for (const question of hearing.questions) {
    const ruling = await climb(hearing, question);
    rulings.push(ruling);
    if (ruling.kind === "wait" || ruling.kind === "unheard") break;
  }
  const findings = [...new Set(rulings.flatMap((ruling) => (ruling.kind === "fail" ? ruling.findings : [])))];
  if (findings.length > 0) return { kind: "fail", findings };

  const ruling = rulings.findLast(({ kind }) => kind !== "pass") ?? { kind: "pass" };
  const review = { epicId: hearing.epic.id, taskId: hearing.task?.id ?? null, tree: hearing.change.tree };
  if (ruling.kind === "wait") keepAnswers(hearing.job.db, review, ruling.until);
  if (ruling.kind === "unheard") forgetFailures(hearing.job.db, review);
  return ruling;
}

type Heard = Verdict & { provider: Provider };

async function climb(hearing: Hearing, question: string): Promise<Ruling> {
  const { reviewers, opinions, onTrial, first } = hearing.ladder;
  const heard: Heard[] = [];
  const absent: { reason: string; retryAt: number | undefined }[] = [];
  for (const provider of reviewers) {
    if (heard.length >= opinions) break;
    const opinion = await opinionOf(hearing, provider, question);
    if (opinion.kind === "absent") absent.push(opinion);
    else heard.push({ ...opinion.verdict, provider });
    if (opinion.kind === "given" && isConfident(opinion.verdict) && !(onTrial && provider === first)) break;
  }

  const complete = absent.length === 0 || heard.length >= opinions;
  // With nobody sure, a likely fault outweighs a likely pass: a repair costs less than a wrong change.
  const likely = heard.filter(leans);
  const final = heard.findLast(isConfident) ?? (complete ? (likely.findLast(isFail) ?? likely.at(-1)) : undefined);
  if (final || complete) learn(hearing, heard, final);
  if (final) return isFail(final) ? { kind: "fail", findings: final.findings } : { kind: "pass" };

  const doubts = heard.map(
    ({ provider, findings }) => `${provider.name} is unsure${findings[0] ? ` (${findings.join("; ")})` : ""}`,
  );
  const reason = [...absent.map((each) => each.reason), ...doubts].join("; ");
  if (reviewers.length === 0) return { kind: "unheard", reason: "no provider of this epic may see the repository" };
  if (complete) return { kind: "unsure", reason };
  const times = absent.flatMap(({ retryAt }) => retryAt ?? []);
  if (times.length === 0) return { kind: "unheard", reason };
  return { kind: "wait", reason: `waiting for a reviewer: ${reason}`, until: Math.min(...times) };
}

const isFail = ({ verdict }: Verdict) => verdict === "fail";

function learn({ job, task, ladder }: Hearing, [opening]: Heard[], final: Heard | undefined): void {
  if (!task || !opening || opening.provider !== ladder.first) return;
  recordFirstOpinion(job.db, task, opening.provider, isConfident(opening) && opening.verdict === final?.verdict);
}
