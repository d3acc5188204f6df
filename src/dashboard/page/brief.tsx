import type { TaskDetail } from "../task.ts";
import { useLive } from "./live.ts";
import { Mark, Pending } from "./marks.tsx";
import { keyOfTask, linkToTask } from "./place.ts";
import { STAGES, type TabProps, type TaskView } from "./words.ts";

/** What the task was asked to do, and its place in the graph. */
export function Brief({ task, overview }: TabProps) {
  const { data, problem } = useLive<TaskDetail>("/api/task", { id: task.id });
  if (!data) return <Pending problem={problem} />;
  const tasks = overview.epic?.tasks ?? [];
  const linked = ({ id, title, stage }: TaskView) => (
    <>
      <Mark tone={STAGES[stage].tone} /> <a href={linkToTask(id)}>{keyOfTask(id)}</a> {title}
    </>
  );
  const sections = {
    "Accepted when": data.acceptance,
    Files: data.files.map((path) => <code key={path}>{path}</code>),
    "Waits for": tasks.filter(({ id }) => task.depends_on.includes(id)).map(linked),
    Unblocks: tasks.filter(({ depends_on }) => depends_on.includes(task.id)).map(linked),
    "Hand-off note": data.summary ? [data.summary] : [],
    "Flagged, and let through": task.flags,
    "Review findings": task.findings,
    Notes: task.notes,
  };
  return (
    <div class="brief">
      <h3>
        {task.kind}, complexity {task.complexity}
      </h3>
      <p>{data.description}</p>
      {Object.entries(sections).map(
        ([heading, items]) =>
          items.length > 0 && (
            <section key={heading}>
              <h3>{heading}</h3>
              <ul>
                {items.map((item, index) => (
                  <li key={index}>{item}</li>
                ))}
              </ul>
            </section>
          ),
      )}
    </div>
  );
}
