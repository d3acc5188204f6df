import { useState } from "preact/hooks";
import type { Alert } from "../../alerts/current.ts";
import { count } from "../../system/text.ts";
import type { ShownEpic } from "../overview.ts";
import { canAct } from "./act.tsx";
import { Budget, EpicDecision, TaskControls } from "./controls.tsx";
import { Command, Mark } from "./marks.tsx";
import { keyOfTask, linkTo, linkToTask } from "./place.ts";
import type { Tone } from "./words.ts";

const AT_FIRST = 4;

type Props = { alerts: Alert[]; epic: ShownEpic | undefined; openTask: string | undefined };

function toneOf({ kind, needs_person }: Alert, doubtful = false): Tone {
  if (kind === "epic_finished") return needs_person ? "bad" : doubtful ? "notice" : "good";
  if (kind === "task_failed") return "bad";
  return needs_person ? "person" : "notice";
}

/** This epic's alerts and the machine's, each with what resolves it. Other epics' are folded away. */
export function Attention({ alerts, epic, openTask }: Props) {
  const [all, showAll] = useState(false);
  const elsewhere = alerts.filter((alert) => alert.epic && alert.epic !== epic?.id);
  const here = alerts.filter((alert) => !elsewhere.includes(alert));
  return (
    <section class="attention" aria-label="Alerts" aria-live="polite">
      {(all ? here : here.slice(0, AT_FIRST)).map((alert) => (
        <div key={alert.key} class={`alert wrap ${toneOf(alert, epic?.doubtful)}`}>
          <Mark tone={toneOf(alert, epic?.doubtful)} />
          <Message alert={alert} />
          <Remedy alert={alert} epic={epic} openTask={openTask} />
        </div>
      ))}
      {here.length > AT_FIRST && (
        <button type="button" onClick={() => showAll(!all)}>
          {all ? "Show fewer" : `Show all ${here.length} alerts`}
        </button>
      )}
      {elsewhere.length > 0 && (
        <details class="elsewhere">
          <summary>{count(elsewhere.length, "other epic needs", "other epics need")} you</summary>
          {elsewhere.map((alert) => (
            <Message key={alert.key} alert={alert} inFull />
          ))}
        </details>
      )}
    </section>
  );
}

function Remedy({ alert, epic, openTask }: { alert: Alert } & Omit<Props, "alerts">) {
  const command = alert.command ? <Command text={alert.command} /> : null;
  if (!canAct || !epic || !alert.epic) return command;
  const task = epic.tasks.find(({ id }) => id === alert.task);
  if (task?.by_beads) return command;
  // An open task has its controls in its panel.
  if (task) return task.id === openTask ? null : <TaskControls task={task} />;
  if (alert.kind === "budget_reached") return <Budget epic={epic} />;
  return epic.question || epic.status === "proposed" ? <EpicDecision epic={epic} /> : command;
}

/** The id with which a message starts becomes a link. */
function Message({ alert: { message, epic, task }, inFull = false }: { alert: Alert; inFull?: boolean }) {
  const id = task ?? epic;
  if (!id || !message.startsWith(id)) return <p>{message}</p>;
  return (
    <p>
      <a href={task ? linkToTask(task) : linkTo({ epic })}>{task && !inFull ? keyOfTask(task) : id}</a>
      {message.slice(id.length)}
    </p>
  );
}
