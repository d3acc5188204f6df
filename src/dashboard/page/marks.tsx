import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import type { Label, Tone } from "./words.ts";

/** Drawn by CSS, since a page may hold thousands. */
export const Mark = ({ tone }: { tone: Tone }) => <i class={`mark ${tone}`} aria-hidden="true" />;

export const Pill = ({ word, tone }: Label) => (
  <span class={`pill ${tone}`}>
    <Mark tone={tone} />
    {word}
  </span>
);

export function Card(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={props.title}>
      <header class="wrap">
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

export function Search(props: { label: string; hint: string; typed: string; onType(typed: string): void }) {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.hint}
      value={props.typed}
      onInput={({ currentTarget }) => props.onType(currentTarget.value)}
    />
  );
}

/** A command for the user's terminal. */
export function Command({ text }: { text: string }) {
  const code = useRef<HTMLElement>(null);
  const [done, setDone] = useState("");
  useEffect(() => {
    const timer = done ? setTimeout(() => setDone(""), 2 * SECOND) : undefined;
    return () => clearTimeout(timer);
  }, [done]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setDone("Copied");
    } catch {
      // The browser denied access to the clipboard, so select the text for the user to copy.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setDone("Selected");
    }
  }
  return (
    <span class="command">
      <code ref={code}>{text}</code>
      <button type="button" onClick={copy} aria-label={`Copy ${text}`}>
        <span aria-live="polite">{done || "Copy"}</span>
      </button>
    </span>
  );
}

/** Shown until the server has answered. */
export const Pending = ({ problem }: { problem: string | undefined }) => <p class="nothing">{problem ?? "Loading…"}</p>;
