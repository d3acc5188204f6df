import { SECOND } from "../../system/clock.ts";
import type { Branch } from "../epics.ts";
import type { Overview, ShownEpic } from "../overview.ts";
import { canAct } from "./act.tsx";
import { Attention } from "./attention.tsx";
import { Concerns } from "./concerns.tsx";
import { EpicControls } from "./controls.tsx";
import { Graph } from "./graph.tsx";
import { useLive } from "./live.ts";
import { Log } from "./log.tsx";
import { Card } from "./marks.tsx";
import { linkTo } from "./place.ts";
import { Review } from "./review.tsx";
import { Providers, Spending } from "./spending.tsx";
import { Summary } from "./summary.tsx";
import { Timeline } from "./timeline.tsx";

type Props = { overview: Overview; epic: ShownEpic; view: string | undefined; openTask: string | undefined };

const VIEWS = [
  { name: undefined, label: "Tasks" },
  { name: "changes", label: "Changes" },
  { name: "log", label: "Epic log" },
];

export function EpicPage({ overview, epic, view, openTask }: Props) {
  const { id } = epic;
  const { hues } = overview;
  // It costs several runs of git, so it is asked again at once only when the epic's state or alerts have changed.
  const state = [epic.status, ...overview.alerts.map(({ kind }) => kind)].join();
  const branch = useLive<Branch>("/api/branch", { epic: id }, 10 * SECOND, state).data;
  return (
    <>
      <Summary epic={epic} branch={branch} />
      <Concerns concerns={[...epic.concerns, ...(branch?.concerns ?? [])]} />
      <Attention alerts={overview.alerts} epic={epic} openTask={openTask} />
      <div class="views wrap">
        <nav aria-label="Views of the epic">
          {VIEWS.map(({ name, label }) => (
            <a key={label} href={linkTo({ epic: id, view: name })} aria-current={name === view}>
              {label}
            </a>
          ))}
        </nav>
        {canAct && <EpicControls epic={epic} branch={branch} />}
      </div>
      {view === "changes" ? (
        <Review epic={epic} />
      ) : view === "log" ? (
        <Card title="The planner, and the first and final checks">
          <div class="pane">
            <Log id={id} by="epic" />
          </div>
        </Card>
      ) : (
        <>
          <Graph tasks={epic.tasks} selected={openTask} hues={hues} />
          <Timeline epic={epic} selected={openTask} hues={hues} />
          <div class="row">
            <Spending epic={epic} overview={overview} />
            <Providers providers={overview.providers} hues={hues} />
          </div>
        </>
      )}
    </>
  );
}
