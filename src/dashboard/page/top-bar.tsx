import { useLayoutEffect, useState } from "preact/hooks";
import type { Overview } from "../overview.ts";
import { go } from "./place.ts";

type Props = { overview: Overview | undefined; live: boolean; problem: string | undefined };

export function TopBar({ overview, live, problem }: Props) {
  return (
    <header class="top">
      <div class="bar">
        <span class="brand">Hekate</span>
        {overview?.epic && (
          <select
            aria-label="Epic"
            value={overview.epic.id}
            onChange={({ currentTarget }) => go({ epic: currentTarget.value, task: undefined, tab: undefined })}
          >
            {overview.epics.map(({ id, status }) => (
              <option key={id} value={id}>
                {id} · {status}
              </option>
            ))}
          </select>
        )}
        <span class={`signal ${live ? "good" : "bad"}`}>{live ? "Live" : "Not live"}</span>
        <Theme />
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </header>
  );
}

/** The system's choice, until the user makes their own. */
function Theme() {
  const [chosen, choose] = useState(() => localStorage.getItem("theme"));
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.style.colorScheme = chosen;
    localStorage.setItem("theme", chosen);
  }, [chosen]);

  function flip() {
    const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    choose(dark ? "light" : "dark");
  }
  return <button type="button" class="theme" onClick={flip} aria-label="Switch between light and dark" />;
}
