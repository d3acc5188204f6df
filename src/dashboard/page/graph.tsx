import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { dollars } from "../../system/text.ts";
import { type Layout, layOut, neighbour } from "./layout.ts";
import { Card, Mark, Search } from "./marks.tsx";
import { keyOfTask, linkToTask } from "./place.ts";
import { matching } from "./search.ts";
import { px, useWidth } from "./size.ts";
import { hueOf, STAGES, type TaskView } from "./words.ts";

type Props = { tasks: TaskView[]; selected: string | undefined; hues: string[] };

const elementId = (task: string) => `task-${task}`;

export function focusTask(id: string): void {
  document.getElementById(elementId(id))?.focus();
}

const textOf = ({ id, title, stage, provider }: TaskView) =>
  `${keyOfTask(id)} ${title} ${STAGES[stage].word} ${provider ?? ""}`;

/** Every id starts with the epic's, so only a whole one is looked for. */
function search(tasks: TaskView[], typed: string): TaskView[] {
  const named = tasks.filter(({ id }) => id === typed.trim());
  return named.length > 0 ? named : matching(tasks, typed, textOf);
}

export function Graph({ tasks, selected, hues }: Props) {
  const [frame, width] = useWidth();
  const [typed, setTyped] = useState("");
  const found = typed.trim() ? search(tasks, typed) : undefined;
  const nodes = tasks.map(({ id, depends_on }) => ({ id, dependsOn: depends_on }));
  const shape = JSON.stringify([nodes, width]);
  const layout = useMemo(() => (width > 0 && nodes.length > 0 ? layOut(nodes, width) : undefined), [shape]);

  // A long graph opens scrolled to the unfinished tasks, past those that have landed.
  useLayoutEffect(() => {
    const open = tasks.filter(({ id, stage }) => (selected ? id === selected : STAGES[stage].tone !== "good"));
    const top = Math.min(...open.map(({ id }) => layout?.places.get(id)?.y ?? Infinity));
    if (frame.current && top < Infinity) frame.current.scrollTop = top - frame.current.clientHeight / 3;
  }, [layout?.kind]);

  const box = <Search label="Find tasks" hint="Find by name, state or provider" typed={typed} onType={setTyped} />;
  return (
    <Card title="Tasks" aside={tasks.length > 0 && box}>
      <div class="graph" ref={frame}>
        {found && <Found tasks={found} selected={selected} hues={hues} />}
        {layout && !found && <Drawing layout={layout} tasks={tasks} selected={selected} hues={hues} />}
        {tasks.length === 0 && <p class="nothing">There is no plan yet.</p>}
        {found?.length === 0 && <p class="nothing">No task matches.</p>}
      </div>
    </Card>
  );
}

/** A list with whole titles, since the graph's cards cut off the ends by which long ones differ. */
function Found({ tasks, selected, hues }: Props) {
  return (
    <ul class="found">
      {tasks.map((task) => (
        <li key={task.id}>
          <a id={elementId(task.id)} href={linkToTask(task.id)} class="wrap" aria-current={task.id === selected}>
            <Mark tone={STAGES[task.stage].tone} />
            <b>{task.title}</b>
            <code>{keyOfTask(task.id)}</code>
            <Facts task={task} hues={hues} />
          </a>
        </li>
      ))}
    </ul>
  );
}

function Drawing({ layout, tasks, selected, hues }: Props & { layout: Layout }) {
  const [pointed, point] = useState<string | undefined>(undefined);
  const [focused, setFocused] = useState<string | undefined>(undefined);
  const { kind, width, height, box, places } = layout;
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const subject = pointed ?? selected;
  const own = layout.arrows.filter(({ from, to }) => from === subject || to === subject);
  const near = new Set(own.flatMap(({ from, to }) => [from, to]));
  // The graph is one stop for Tab, however many tasks it has.
  const stop = [focused, selected].find((id) => id && places.has(id)) ?? places.keys().next().value;

  function steer(event: KeyboardEvent, id: string) {
    const next = event.altKey || event.metaKey ? undefined : neighbour(layout, id, event.key);
    if (!next) return;
    event.preventDefault();
    focusTask(next);
  }

  return (
    <nav class={`drawing ${kind}`} aria-label="Task graph; the arrow keys move in it" style={px({ width, height })}>
      {layout.steps.map(({ number, y }) => (
        <span key={number} class="step" title={`Step ${number}`} style={px({ top: y, lineHeight: box.height })}>
          {number}
        </span>
      ))}
      <svg width={width} height={height} aria-hidden="true">
        <marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {(kind === "drawn" ? layout.arrows : own).map((arrow) => (
          <path
            key={`${arrow.from} ${arrow.to}`}
            d={arrow.path}
            class={`arrow ${own.includes(arrow) ? "lit" : ""} ${byId.get(arrow.from)?.stage === "landed" ? "" : "unmet"}`}
          />
        ))}
      </svg>
      {[...places].map(([id, { x, y }]) => {
        const task = byId.get(id) as TaskView;
        const { word, tone } = STAGES[task.stage];
        return (
          <a
            key={id}
            id={elementId(id)}
            href={linkToTask(id)}
            class={`node ${tone} ${near.has(id) ? "near" : ""}`}
            style={px({ left: x, top: y, ...box })}
            title={[task.title, task.reason].filter(Boolean).join("\n")}
            aria-label={`${keyOfTask(id)}: ${task.title}, ${word}`}
            aria-current={id === selected}
            tabIndex={id === stop ? 0 : -1}
            onKeyDown={(event) => steer(event, id)}
            onPointerEnter={() => point(id)}
            onPointerLeave={() => point(undefined)}
            onFocus={() => [point(id), setFocused(id)]}
            onBlur={() => point(undefined)}
          >
            <Mark tone={tone} />
            <b>{kind === "chips" ? keyOfTask(id) : task.title}</b>
            {kind !== "chips" && <Facts task={task} hues={hues} />}
          </a>
        );
      })}
    </nav>
  );
}

function Facts({ task, hues }: { task: TaskView; hues: string[] }) {
  const { provider, attempts, stage, reason, cost_usd } = task;
  const before = attempts.findLast((attempt) => attempt.provider !== provider)?.provider;
  const state = (stage === "ready" && !provider && reason) || STAGES[stage].word;
  return (
    <span class="facts">
      {stage !== "landed" && <span>{state}</span>}
      {provider && (
        <span class={`provider ${hueOf(hues, provider)}`}>{before ? `${before} → ${provider}` : provider}</span>
      )}
      {cost_usd > 0 && <span class="cost">{dollars(cost_usd)}</span>}
    </span>
  );
}
