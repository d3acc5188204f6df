import { useState } from "preact/hooks";
import type { Concern } from "../../reporting/changes.ts";
import { Mark } from "./marks.tsx";

const AT_FIRST = 6;

/** The list that heads the report. */
export function Concerns({ concerns }: { concerns: Concern[] }) {
  const [all, showAll] = useState(false);
  if (concerns.length === 0) return null;
  return (
    <section class="concerns person" aria-label="Needs a look">
      <h2>Needs a look</h2>
      <ul>
        {(all ? concerns : concerns.slice(0, AT_FIRST)).map(({ kind, text }) => (
          <li key={text}>
            <Mark tone={kind === "unmet" ? "bad" : kind === "note" || kind === "assumed" ? "notice" : "person"} />
            <span>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</span>
          </li>
        ))}
      </ul>
      {concerns.length > AT_FIRST && (
        <button type="button" onClick={() => showAll(!all)}>
          {all ? "Show fewer" : `Show all ${concerns.length}`}
        </button>
      )}
    </section>
  );
}
