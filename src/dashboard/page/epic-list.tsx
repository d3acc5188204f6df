import { useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import { dollars } from "../../system/text.ts";
import type { EpicRow } from "../epics.ts";
import { useLive } from "./live.ts";
import { Pending, Pill, Search } from "./marks.tsx";
import { linkTo } from "./place.ts";
import { matching } from "./search.ts";
import { dayAndTime } from "./time.ts";
import { epicLabel } from "./words.ts";

const AT_A_TIME = 100;

export function EpicList() {
  const { data, problem } = useLive<EpicRow[]>("/api/epics", {}, 2 * SECOND);
  const [typed, setTyped] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const found = matching(data ?? [], typed, (epic) => `${epic.id} ${epic.title} ${epic.repo} ${epicLabel(epic).word}`);
  return (
    <section class="card" aria-label="All epics">
      <header class="wrap">
        <h1>All epics</h1>
        <Search label="Find epics" hint="Find by title, repository or state" typed={typed} onType={setTyped} />
      </header>
      {!data && <Pending problem={problem} />}
      {data && found.length === 0 && <p class="nothing">{typed ? "No epic matches." : "There is no epic yet."}</p>}
      <ul class="found">
        {found.slice(0, most).map((epic) => (
          <li key={epic.id}>
            <a href={linkTo({ epic: epic.id })} class="wrap">
              <b>{epic.title}</b>
              <Pill {...epicLabel(epic)} />
              <span>{dollars(epic.cost_usd)}</span>
              <small>
                {epic.repo} · <code>{epic.id}</code> · {dayAndTime(epic.created_at)}
              </small>
            </a>
          </li>
        ))}
      </ul>
      {found.length > most && (
        <button type="button" onClick={() => setMost(most + AT_A_TIME)}>
          Show more of the {found.length}
        </button>
      )}
    </section>
  );
}
