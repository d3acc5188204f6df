import { formatDuration } from "../../system/clock.ts";
import { dollars } from "../../system/text.ts";
import type { TaskDetail, Verdict } from "../task.ts";
import { addressOf, useLive } from "./live.ts";
import { Mark, Pending } from "./marks.tsx";
import { linkTo, usePlace } from "./place.ts";
import { clockTime } from "./time.ts";
import { type AttemptView, attemptLabel, hueOf, type Label, type TabProps, type TaskView } from "./words.ts";

type Line = Label & { details: string[]; excerpt?: string; output?: number | undefined };

const REVIEWS: Record<string, Label> = {
  pass: { word: "passed", tone: "good" },
  fail: { word: "failed", tone: "bad" },
};

function verdictLine(verdict: Verdict): Line {
  if (verdict.kind === "check_ran") {
    const word = `Check ${verdict.passed ? "passed" : "failed"} after ${formatDuration(verdict.duration_ms)}`;
    const { passed, command, excerpt, output } = verdict;
    return { word, tone: passed ? "good" : "bad", details: [command], excerpt, output };
  }
  if (verdict.kind === "task_flagged")
    return { word: "Flagged for a person", tone: "person", details: verdict.reasons };
  const { word, tone } = REVIEWS[verdict.verdict] ?? { word: "was unsure", tone: "person" };
  const confidence = `${Math.round(verdict.confidence * 100)}% confident`;
  return { word: `Review by ${verdict.provider} ${word}, ${confidence}`, tone, details: verdict.findings };
}

function outcomeLine(task: TaskView, attempt: AttemptView): Line {
  const proof = task.checked ? "The epic's tip passed the check with it." : "It is unchecked.";
  const landing = task.commit ? `As ${task.commit.slice(0, 8)}. ${proof}` : "With no change.";
  const detail = attempt.outcome === "landed" ? landing : attempt.detail;
  return { ...attemptLabel(attempt), details: detail ? [detail] : [] };
}

/** Each attempt, with the checks and reviews of its work and what came of it. */
export function Verdicts({ task, overview }: TabProps) {
  const { data, problem } = useLive<TaskDetail>("/api/task", { id: task.id });
  const place = usePlace();
  if (!data) return <Pending problem={problem} />;
  const { attempts } = task;
  if (attempts.length === 0) return <p class="nothing">No agent has worked on it yet.</p>;
  const attemptAt = (time: number) => attempts.findLastIndex(({ started_at }) => Date.parse(started_at) <= time);
  const byAttempt = Map.groupBy(data.verdicts, ({ at }) => Math.max(0, attemptAt(at)));

  return (
    <ol class="verdicts">
      {attempts.map((attempt, index) => (
        <li key={attempt.started_at}>
          <h3 class="wrap">
            Attempt {index + 1}{" "}
            <span class={`provider ${hueOf(overview.hues, attempt.provider)}`}>{attempt.provider}</span>
            <small>
              {attempt.model} · {clockTime(attempt.started_at)} · {dollars(attempt.cost_usd)} ·{" "}
              <a href={linkTo({ ...place, tab: "diff", attempt: String(index + 1) })}>Its diff</a>
            </small>
          </h3>
          {[...(byAttempt.get(index) ?? []).map(verdictLine), outcomeLine(task, attempt)].map((line, n) => (
            <div key={n} class="verdict">
              <Mark tone={line.tone} />
              <b>{line.word}</b>
              {line.details.map((detail) => (
                <p key={detail}>{detail}</p>
              ))}
              {line.excerpt && <pre>{line.excerpt}</pre>}
              {line.output && (
                <a
                  href={addressOf("/api/output", { id: task.id, check: String(line.output) })}
                  target="_blank"
                  rel="noreferrer"
                >
                  The whole output
                </a>
              )}
            </div>
          ))}
        </li>
      ))}
    </ol>
  );
}
