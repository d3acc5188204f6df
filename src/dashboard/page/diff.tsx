import { SECOND } from "../../system/clock.ts";
import type { Diff } from "../diff.ts";
import { Files } from "./files.tsx";
import { useLive } from "./live.ts";
import { Pending } from "./marks.tsx";
import { go, usePlace } from "./place.ts";
import { attemptLabel, type TabProps } from "./words.ts";

/** What landed, or the work as one attempt left it. */
export function TaskDiff({ task }: TabProps) {
  const { attempt = "" } = usePlace();
  // Reading a worktree costs several runs of git.
  const { data, problem } = useLive<Diff>("/api/diff", { id: task.id, attempt }, 5 * SECOND);
  return (
    <>
      {task.attempts.length > 1 && (
        <select
          aria-label="Attempt"
          value={attempt}
          onChange={({ currentTarget }) => go({ attempt: currentTarget.value })}
        >
          <option value="">{task.commit ? "As it landed" : "The latest work"}</option>
          {task.attempts.map((one, index) => (
            <option key={one.started_at} value={index + 1}>
              Attempt {index + 1}: {attemptLabel(one).word}
            </option>
          ))}
        </select>
      )}
      {data ? <Files key={attempt} diff={data} id={task.id} /> : <Pending problem={problem} />}
    </>
  );
}
