import { useEffect, useRef } from "preact/hooks";
import type { Overview } from "../overview.ts";
import { Attention } from "./attention.tsx";
import { Graph } from "./graph.tsx";
import { useLive } from "./live.ts";
import { Command } from "./marks.tsx";
import { usePlace } from "./place.ts";
import { Providers, Spending } from "./spending.tsx";
import { Summary } from "./summary.tsx";
import { TaskPanel } from "./task.tsx";
import { Timeline } from "./timeline.tsx";
import { TopBar } from "./top-bar.tsx";
import { epicLabel } from "./words.ts";

export function App() {
  const place = usePlace();
  const live = useLive<Overview>("/api/overview", place.epic ? { epic: place.epic } : {});
  // While another epic is being fetched, the one before stays up.
  const last = useRef<Overview | undefined>(undefined);
  last.current = live.data ?? last.current;
  const overview = last.current;
  const epic = overview?.epic;
  const task = epic?.tasks.find(({ id }) => id === `${place.epic ?? epic.id}.${place.task}`);
  const unknown = live.data && place.epic && place.epic !== epic?.id ? `There is no epic ${place.epic}.` : undefined;

  const needs = overview?.alerts.filter(({ needs_person }) => needs_person).length;
  const title = `${needs ? `(${needs}) ` : ""}${epic ? `${epic.title}: ${epicLabel(epic).word} · ` : ""}Hekate`;
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <>
      <TopBar overview={overview} live={!live.problem} problem={live.problem ?? unknown} />
      {overview && (
        <div class="columns">
          <main>
            {epic ? <Summary epic={epic} /> : <Welcome />}
            <Attention alerts={overview.alerts} />
            {epic && (
              <>
                <Graph key={epic.id} tasks={epic.tasks} selected={task?.id} hues={overview.hues} />
                <Timeline key={`timeline ${epic.id}`} epic={epic} selected={task?.id} hues={overview.hues} />
              </>
            )}
            <div class="row">
              {epic && <Spending epic={epic} overview={overview} />}
              <Providers providers={overview.providers} hues={overview.hues} />
            </div>
          </main>
          {task && <TaskPanel key={task.id} task={task} tab={place.tab} overview={overview} />}
        </div>
      )}
    </>
  );
}

function Welcome() {
  return (
    <section class="welcome">
      <h1>No epic yet</h1>
      <p>
        Type <code>create epic: add OAuth login</code> into Claude Code, or start one in a terminal. It appears here at
        once.
      </p>
      <Command text={'hekate run "add OAuth login"'} />
    </section>
  );
}
