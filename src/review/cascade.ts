import type { Provider } from "../config/providers.ts";
import { labelOf } from "../config/providers.ts";
import { askReviewer, type ReviewRequest } from "./ask-reviewer.ts";
import { recordFirstOpinion } from "./reviewer-order.ts";
import { isConfident, isLikely, type ReviewVerdict } from "./verdict.ts";
import { forgetFailures, keepAnswers } from "./verdict-cache.ts";

export type ReviewResult =
  | { kind: "pass"; findings: string[] }
  | { kind: "fail"; findings: string[] }
  /** No reviewer could give a verdict; the change is reviewed again at `until`. */
  | { kind: "wait"; reason: string; until: number }
  /** Every reviewer answered, and all were unsure. */
  | { kind: "unsure"; reason: string }
  /** Reviewers are unavailable, and waiting will not help. */
  | { kind: "no_reviewer"; reason: string };

/** Each part costs at least one prompt. */
export const MAX_PARTS = 30;

/** Reviews each part of a change in turn. The agent gets the findings of all parts at once. */
export async function runCascade(request: ReviewRequest): Promise<ReviewResult> {
  const results: ReviewResult[] = [];
  for (const question of request.questions) {
    const result = await askReviewersInOrder(request, question);
    results.push(result);
    if (result.kind === "wait" || result.kind === "no_reviewer") break;
  }
  const findingsOf = (kind: "pass" | "fail") => [
    ...new Set(results.flatMap((result) => (result.kind === kind ? result.findings : []))),
  ];
  if (results.some(({ kind }) => kind === "fail")) return { kind: "fail", findings: findingsOf("fail") };

  const result = results.findLast(({ kind }) => kind !== "pass") ?? { kind: "pass", findings: findingsOf("pass") };
  const review = { epicId: request.epic.id, taskId: request.task?.id ?? null, tree: request.change.tree };
  if (result.kind === "wait") keepAnswers(request.context.db, review, result.until);
  if (result.kind === "no_reviewer") forgetFailures(request.context.db, review);
  return result;
}

async function askReviewersInOrder(request: ReviewRequest, question: string): Promise<ReviewResult> {
  const { reviewers, opinions, samplingFirstReviewer, first } = request.order;
  const verdicts: (ReviewVerdict & { provider: Provider })[] = [];
  const absent: { reason: string; retryAt: number | undefined }[] = [];
  for (const provider of reviewers) {
    if (verdicts.length >= opinions) break;
    const opinion = await askReviewer(request, provider, question);
    if (opinion.kind === "absent") absent.push(opinion);
    else verdicts.push({ ...opinion.verdict, provider });
    if (opinion.kind === "given" && isConfident(opinion.verdict) && !(samplingFirstReviewer && provider === first))
      break;
  }

  const complete = absent.length === 0 || verdicts.length >= opinions;
  // If no reviewer is confident, a likely fail wins over a likely pass: a repair costs less than a wrong change.
  const likely = verdicts.filter(isLikely);
  const final = verdicts.findLast(isConfident) ?? (complete ? (likely.findLast(isFail) ?? likely.at(-1)) : undefined);
  const [earliest] = verdicts;
  if ((final || complete) && request.task && earliest && earliest.provider === first) {
    const settled = isConfident(earliest) && earliest.verdict === final?.verdict;
    recordFirstOpinion(request.context.db, request.task, first, settled);
  }
  if (final) return { kind: isFail(final) ? "fail" : "pass", findings: final.findings };

  const doubts = verdicts.map(
    ({ provider, findings }) => `${labelOf(provider)} is unsure${findings[0] ? ` (${findings.join("; ")})` : ""}`,
  );
  const reason = [...absent.map((each) => each.reason), ...doubts].join("; ");
  if (reviewers.length === 0) return { kind: "no_reviewer", reason: "no provider of this epic may see the repository" };
  if (complete) return { kind: "unsure", reason };
  const times = absent.flatMap(({ retryAt }) => retryAt ?? []);
  if (times.length === 0) return { kind: "no_reviewer", reason };
  return { kind: "wait", reason: `waiting for a reviewer: ${reason}`, until: Math.min(...times) };
}

const isFail = ({ verdict }: ReviewVerdict) => verdict === "fail";
