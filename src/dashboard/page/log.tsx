import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogEntry, readLog } from "../../reporting/log-reader.ts";
import { useLive } from "./live.ts";
import { Command, Pending } from "./marks.tsx";
import { clockTime } from "./time.ts";
import type { TabProps } from "./words.ts";

const SHORT = { lines: 6, length: 500 };
const NEAR_THE_END = 40;

/** The conversation across all attempts. It follows the end, unless the reader has scrolled away from there. */
export function Log({ task }: TabProps) {
  const { data, problem } = useLive<ReturnType<typeof readLog>>("/api/log", { id: task.id });
  const list = useRef<HTMLOListElement>(null);
  const lastHeight = useRef(0);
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
          This is the end of a longer log. <Command text={`hekate logs ${task.id}`} />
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
    case "outcome":
    case "note":
      return <p>{entry.text}</p>;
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
