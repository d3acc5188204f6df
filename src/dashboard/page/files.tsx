// A diff, by file. Lines are drawn in blocks as they come near the screen, so its size does not slow the page.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { count, listSome } from "../../system/text.ts";
import type { Diff, DiffLine, FileDiff } from "../diff.ts";
import { highlight } from "./highlight.tsx";
import { Command } from "./marks.tsx";

/** How the review takes comments. `below` gives what stands under a line. */
export type Commenting = {
  begin(path: string, line: DiffLine): void;
  below(path: string, line: DiffLine): ComponentChildren;
};

const BLOCK = 150;
const LINE_HEIGHT = 18.6;

const isChange = ({ kind }: DiffLine) => kind === "added" || kind === "removed";

/** A rename, or a binary file, has only notes. */
function tasksIn({ lines }: FileDiff): string[] {
  const telling = lines.some(isChange) ? lines.filter(isChange) : lines;
  return [...new Set(telling.flatMap(({ task }) => task ?? []))];
}

export function Files({ diff, id, commenting }: { diff: Diff; id: string; commenting?: Commenting | undefined }) {
  if (diff.files.length === 0) return <p class="nothing">{diff.gone ?? "It has changed nothing."}</p>;
  return (
    <div class="diff">
      {diff.files.map((file) => (
        <File key={`${file.path} ${file.lines[0]?.text}`} file={file} commenting={commenting} />
      ))}
      {(diff.omitted > 0 || diff.files.some(({ cut }) => cut)) && (
        <p class="nothing">
          {diff.omitted > 0 ? `${count(diff.omitted, "more file")} did not fit.` : "This is not the whole diff."}
          <Command text={`hekate diff ${id}`} />
        </p>
      )}
    </div>
  );
}

type Props = { file: FileDiff; commenting: Commenting | undefined };

function File({ file, commenting }: Props) {
  const tasks = useMemo(() => tasksIn(file), [file]);
  const starts = Array.from({ length: Math.ceil(file.lines.length / BLOCK) }, (_, n) => n * BLOCK);
  const firstLine = file.lines.find(({ kind }) => kind !== "note");

  /** A file is one stop for Tab, and the arrows move between its lines. */
  function steer(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button.number")];
    const at = buttons.indexOf(event.target as HTMLElement);
    if (!step || at < 0) return;
    event.preventDefault();
    buttons[at + step]?.focus();
  }

  return (
    <details open onKeyDown={steer}>
      <summary>
        <code>{file.path}</code>
        <ins class="good">+{file.added}</ins>
        <del class="bad">−{file.removed}</del>
        {tasks.length > 0 && <small class="from">from {listSome(tasks)}</small>}
      </summary>
      {starts.map((start) => (
        <Block key={start} {...{ file, start, commenting, firstLine }} named={tasks.length > 1} />
      ))}
      {file.cut && <p class="nothing">The rest of this file is left out.</p>}
    </details>
  );
}

type BlockProps = Props & { start: number; named: boolean; firstLine: DiffLine | undefined };

/** With `named`, each run of changed lines says which task it is from. */
function Block({ file, start, commenting, named, firstLine }: BlockProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && setNear(true), {
      rootMargin: "1000px",
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const { path } = file;
  const lines = file.lines.slice(start, start + BLOCK);
  const texts = useMemo(() => (near ? highlight(path, lines) : []), [file, near]);

  const drawn = (line: DiffLine, index: number) => {
    const { kind, number, task } = line;
    const before = lines[index - 1];
    const opensRun = named && isChange(line) && !(before && isChange(before) && before.task === task);
    return [
      <div key={index} class={kind} data-number={number} data-task={opensRun ? task : undefined}>
        {commenting && kind !== "note" && (
          <button
            type="button"
            class="number"
            tabIndex={line === firstLine ? 0 : -1}
            aria-label={`Comment on ${kind === "removed" ? "removed " : ""}line ${number} of ${path}`}
            onClick={() => commenting.begin(path, line)}
          />
        )}
        {texts[index]}
      </div>,
      commenting?.below(path, line),
    ];
  };
  return (
    <div class="lines" ref={frame} style={{ minHeight: near ? "" : `${lines.length * LINE_HEIGHT}px` }}>
      {near && lines.map(drawn)}
    </div>
  );
}
