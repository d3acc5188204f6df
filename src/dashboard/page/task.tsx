import { useLayoutEffect, useRef } from "preact/hooks";
import { count, dollars } from "../../system/text.ts";
import { canAct } from "./act.tsx";
import { Brief } from "./brief.tsx";
import { TaskControls } from "./controls.tsx";
import { TaskDiff } from "./diff.tsx";
import { focusTask } from "./graph.tsx";
import { Log } from "./log.tsx";
import { Command, Pill } from "./marks.tsx";
import { go, keyOfTask } from "./place.ts";
import { Verdicts } from "./verdicts.tsx";
import { hueOf, STAGES, type TabProps } from "./words.ts";

const TABS = [
  { name: "log", label: "Log", View: ({ task }: TabProps) => <Log id={task.id} by="id" /> },
  { name: "diff", label: "Diff", View: TaskDiff },
  { name: "verdicts", label: "Verdicts", View: Verdicts },
  { name: "brief", label: "Brief", View: Brief },
] as const;

export function TaskPanel({ task, tab, overview }: TabProps & { tab: string | undefined }) {
  const panel = useRef<HTMLElement>(null);
  const open = TABS.find(({ name }) => name === (tab ?? (task.attempts.length > 0 ? "log" : "brief"))) ?? TABS[0];
  // The alerts leave out a task whose epic ended long ago, and one that a person has taken over.
  const retry = task.stage === "failed" || task.stage === "taken" ? `hekate retry ${task.id}` : undefined;
  const command = overview.alerts.find((alert) => alert.task === task.id)?.command ?? retry;

  function close() {
    go({ task: undefined, tab: undefined, attempt: undefined });
    // On a narrow screen the graph is hidden, and can take no focus, until the panel has gone.
    addEventListener("hashchange", () => requestAnimationFrame(() => focusTask(task.id)), { once: true });
  }
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    // In a box or a dialog, Escape is that one's own.
    const onKey = ({ key, target }: KeyboardEvent) =>
      key === "Escape" && !(target as Element).closest("input, textarea, select, dialog") && close();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  /** From the tab that has the focus, since `open` lags behind keys that come quickly. */
  function steer({ key }: KeyboardEvent, from: number) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && TABS.at((from + step) % TABS.length);
    if (!next) return;
    go({ tab: next.name });
    document.getElementById(`tab-${next.name}`)?.focus();
  }

  return (
    <aside class="task" aria-label={`Task ${keyOfTask(task.id)}`} ref={panel} tabIndex={-1}>
      <header>
        <h2>{task.title}</h2>
        <button type="button" class="close" aria-label="Close the task" onClick={close}>
          ×
        </button>
        <p class="about wrap">
          <Pill {...STAGES[task.stage]} />
          <code>{keyOfTask(task.id)}</code>
          {task.provider && <span class={`provider ${hueOf(overview.hues, task.provider)}`}>{task.provider}</span>}
          <span>{count(task.attempts.length, "attempt")}</span>
          <span>{dollars(task.cost_usd)}</span>
        </p>
        {task.reason && <p class="reason">{task.reason}</p>}
        {command && (!canAct || task.by_beads) && <Command text={command} />}
        {canAct && <TaskControls task={task} />}
      </header>
      <div role="tablist" aria-label="About the task">
        {TABS.map(({ name, label }, index) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === open.name}
            tabIndex={name === open.name ? 0 : -1}
            onClick={() => go({ tab: name })}
            onKeyDown={(event) => steer(event, index)}
          >
            {label}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div key={open.name} role="tabpanel" aria-labelledby={`tab-${open.name}`} tabIndex={0}>
        <open.View task={task} overview={overview} />
      </div>
    </aside>
  );
}
