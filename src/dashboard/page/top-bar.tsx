import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Outcome } from "../controls.ts";
import type { Overview } from "../overview.ts";
import { STALE } from "./live.ts";
import { linkTo } from "./place.ts";
import { folderOf } from "./words.ts";

type Props = { overview: Overview | undefined; problem: string | undefined; children: ComponentChildren };

export function TopBar({ overview, problem, children }: Props) {
  const epics = overview?.epics ?? [];
  const names = epics.map(({ title, repo }) => `${title} · ${folderOf(repo)}`);
  const isShared = (name = "") => names.indexOf(name) !== names.lastIndexOf(name);
  return (
    <header class="top">
      <div class="bar">
        <span class="brand">Hekate</span>
        {overview?.epic && (
          <select
            aria-label="Epic"
            value={overview.epic.id}
            onChange={({ currentTarget }) => location.assign(linkTo({ epic: currentTarget.value }))}
          >
            {epics.map(({ id, status }, index) => (
              <option key={id} value={id}>
                {names[index]} · {isShared(names[index]) ? `${id} · ${status}` : status}
              </option>
            ))}
          </select>
        )}
        <a class="to-all" href={linkTo({ epic: overview?.epic?.id, view: "epics" })}>
          All epics
        </a>
        <span class={`signal ${problem ? "bad" : "good"}`}>
          {problem === STALE ? "Stale" : problem ? "Not live" : "Live"}
        </span>
        <Theme />
      </div>
      {problem && <Problem>{problem}</Problem>}
      {children}
    </header>
  );
}

export const Problem = ({ children }: { children: ComponentChildren }) => (
  <p class="banner bad" role="alert">
    {children}
  </p>
);

/** What came of the last action. A refusal has its cause and its remedy. */
export function OutcomeBanner({ outcome, onDismiss }: { outcome: Outcome; onDismiss(): void }) {
  const { done, message, hint, warnings } = outcome;
  return (
    <div class={`banner ${done ? (warnings.length > 0 ? "person" : "good") : "bad"}`} role={done ? "status" : "alert"}>
      <div>
        {[message, ...warnings].map((text) => (
          <p key={text}>{text}</p>
        ))}
        {hint && <p>Next: {hint}</p>}
      </div>
      <button type="button" onClick={onDismiss}>
        Dismiss
      </button>
    </div>
  );
}

/** The system's choice, until the user makes their own. That is a cookie, since each start may be on another port. */
function Theme() {
  const [chosen, choose] = useState(() => /\bhekate-theme=(light|dark)/.exec(document.cookie)?.[1]);
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.style.colorScheme = chosen;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing from browsers of 2024
    document.cookie = `hekate-theme=${chosen}; max-age=31536000; samesite=strict`;
  }, [chosen]);

  function flip() {
    const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    choose(dark ? "light" : "dark");
  }
  return <button type="button" class="theme" onClick={flip} aria-label="Switch between light and dark" />;
}
