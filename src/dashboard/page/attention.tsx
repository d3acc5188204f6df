import { useState } from "preact/hooks";
import type { Alert } from "../../alerts/current.ts";
import { Command, Mark } from "./marks.tsx";
import { keyOfTask, linkTo, linkToTask } from "./place.ts";
import type { Tone } from "./words.ts";

const AT_FIRST = 4;

function toneOf({ kind, needs_person }: Alert): Tone {
  if (kind === "epic_finished") return needs_person ? "bad" : "good";
  if (kind === "task_failed") return "bad";
  return needs_person ? "person" : "notice";
}

/** The alerts of all epics, each with the command that resolves it. What needs a person comes first. */
export function Attention({ alerts }: { alerts: Alert[] }) {
  const [all, showAll] = useState(false);
  const out = new Set(alerts.filter(({ kind }) => kind === "provider_out").map(({ provider }) => provider));
  const shown = alerts.filter(({ kind, provider }) => kind !== "quota_warning" || !out.has(provider));
  return (
    <section class="attention" aria-label="Alerts" aria-live="polite">
      {(all ? shown : shown.slice(0, AT_FIRST)).map((alert) => (
        <div key={alert.key} class={`alert wrap ${toneOf(alert)}`}>
          <Mark tone={toneOf(alert)} />
          <Message alert={alert} />
          {alert.command && <Command text={alert.command} />}
        </div>
      ))}
      {shown.length > AT_FIRST && (
        <button type="button" onClick={() => showAll(!all)}>
          {all ? "Show fewer" : `Show all ${shown.length} alerts`}
        </button>
      )}
    </section>
  );
}

/** The id with which a message starts becomes a link. */
function Message({ alert: { message, epic, task } }: { alert: Alert }) {
  const id = task ?? epic;
  if (!id || !message.startsWith(id)) return <p>{message}</p>;
  return (
    <p>
      <a href={task ? linkToTask(task) : linkTo({ epic })}>{task ? keyOfTask(task) : epic}</a>
      {message.slice(id.length)}
    </p>
  );
}
