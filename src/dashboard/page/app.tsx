import { useEffect, useRef, useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import type { Outcome } from "../controls.ts";
import type { Overview } from "../overview.ts";
import { ShowOutcome } from "./act.tsx";
import { Attention } from "./attention.tsx";
import { EpicPage } from "./epic.tsx";
import { EpicList } from "./epic-list.tsx";
import { useLive } from "./live.ts";
import { Command } from "./marks.tsx";
import { News } from "./news.tsx";
import { linkTo, usePlace } from "./place.ts";
import { Providers } from "./spending.tsx";
import { TaskPanel } from "./task.tsx";
import { OutcomeBanner, Problem, TopBar } from "./top-bar.tsx";
import { epicLabel } from "./words.ts";

export function App() {
  const place = usePlace();
  const [outcome, setOutcome] = useState<Outcome | undefined>(undefined);
  const live = useLive<Overview>("/api/overview", place.epic ? { epic: place.epic } : {}, SECOND, outcome);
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

  // The first epic that is shown goes into the address, so that no other takes its place.
  useEffect(() => {
    if (epic && !place.epic) location.replace(linkTo({ ...place, epic: epic.id }));
  }, [epic?.id, place.epic]);

  return (
    <ShowOutcome.Provider value={setOutcome}>
      <TopBar overview={overview} problem={live.problem}>
        {unknown && <Problem>{unknown}</Problem>}
        {outcome && <OutcomeBanner outcome={outcome} onDismiss={() => setOutcome(undefined)} />}
        {overview && <News overview={overview} />}
      </TopBar>
      {overview && (
        <div class="columns">
          <main>
            {place.view === "epics" ? (
              <EpicList />
            ) : epic ? (
              <EpicPage key={epic.id} overview={overview} epic={epic} view={place.view} openTask={task?.id} />
            ) : (
              <>
                <Welcome />
                <Attention alerts={overview.alerts} epic={undefined} openTask={undefined} />
                <Providers providers={overview.providers} hues={overview.hues} />
              </>
            )}
          </main>
          {task && <TaskPanel key={task.id} task={task} tab={place.tab} overview={overview} />}
        </div>
      )}
    </ShowOutcome.Provider>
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
