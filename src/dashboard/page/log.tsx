import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogEntry, readLog } from "../../reporting/log-reader.ts";
import { useLive } from "./live.ts";
import { Command, Pending } from "./marks.tsx";
import { clockTime, inLocalTime } from "./time.ts";

const SHORT = { lines: 6, length: 500 };
const NEAR_THE_END = 40;

/** A task's conversation across all attempts, or an epic's own. It follows the end, unless the reader has left that. */
export function Log({ id, by }: { id: string; by: "id" | "epic" }) {
  const { data: latest, problem } = useLive<ReturnType<typeof readLog>>("/api/log", { [by]: id });
  const list = useRef<HTMLOListElement>(null);
  const lastHeight = useRef(0);
  const [atEnd, setAtEnd] = useState(true);
  useLayoutEffect(() => {
    const pane = list.current?.parentElement;
    const follow = () => pane && setAtEnd(pane.scrollTop + pane.clientHeight >= pane.scrollHeight - NEAR_THE_END);
    pane?.addEventListener("scroll", follow);
    return () => pane?.removeEventListener("scroll", follow);
  }, [Boolean(latest?.entries.length)]);
  // A long log loses entries at its start as it grows. It waits for its reader to come back, or it would slide.
  const kept = useRef(latest);
  if (atEnd || !latest?.truncated) kept.current = latest;
  const data = kept.current;
  useLayoutEffect(() => {
    const pane = list.current?.parentElement;
    if (!pane) return;
    if (pane.scrollTop + pane.clientHeight >= lastHeight.current - NEAR_THE_END) pane.scrollTop = pane.scrollHeight;
    lastHeight.current = pane.scrollHeight;
  }, [data]);

  // The panel is redrawn with each change to the epic, and a log may be thousands of entries long.
  const items = useMemo(
    () =>
      data?.entries.map((entry, index) => (
        <li key={index} class={`is-${entry.kind} ${entry.kind === "result" && entry.failed ? "failed" : ""}`}>
          <Entry entry={entry} />
        </li>
      )),
    [data],
  );

  if (!data) return <Pending problem={problem} />;
  if (data.entries.length === 0) return <p class="nothing">It has no log: not yet, or no longer.</p>;
  return (
    <ol class="log" ref={list}>
      {data.truncated && (
        <li class="nothing">
          This is the end of a longer log. <Command text={`hekate logs ${id}`} />
        </li>
      )}
      {items}
    </ol>
  );
}

function Entry({ entry }: { entry: LogEntry }) {
  switch (entry.kind) {
    case "say":
    case "error":
      return <p>{entry.text}</p>;
    case "outcome":
    case "note":
      return <p>{inLocalTime(entry.text)}</p>;
    case "tool":
      return (
        <details>
          <summary>
            <b>{entry.tool}</b> <code>{entry.text}</code>
          </summary>
          <pre>{entry.input}</pre>
        </details>
      );
    case "result":
      return <Folded text={entry.text} />;
    case "attempt":
      return (
        <h3>
          {entry.text} <time>{clockTime(entry.at)}</time>
        </h3>
      );
    case "prompt":
      return (
        <details>
          <summary>Prompt</summary>
          <pre>{entry.text}</pre>
        </details>
      );
    default:
      return (
        <>
          <h4>{entry.kind}</h4>
          <Folded text={entry.text} />
        </>
      );
  }
}

function Folded({ text }: { text: string }) {
  const [whole, showWhole] = useState(false);
  const short = text.split("\n", SHORT.lines).join("\n").slice(0, SHORT.length);
  return (
    <>
      {text && <pre>{whole ? text : short}</pre>}
      {short !== text && (
        <button type="button" onClick={() => showWhole(!whole)}>
          {whole ? "Show less" : "Show all"}
        </button>
      )}
    </>
  );
}
