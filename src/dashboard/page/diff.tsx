import { useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import { count } from "../../system/text.ts";
import type { FileDiff, TaskDiff } from "../diff.ts";
import { useLive } from "./live.ts";
import { Command, Pending } from "./marks.tsx";
import type { TabProps } from "./words.ts";

/** Files are open at first until they come to this many lines. */
const OPEN_LINES = 600;

export function Diff({ task }: TabProps) {
  // Reading a worktree costs several runs of git.
  const { data, problem } = useLive<TaskDiff>("/api/diff", { id: task.id }, 5 * SECOND);
  if (!data) return <Pending problem={problem} />;
  if (data.files.length === 0) return <p class="nothing">It has changed nothing.</p>;
  let lines = 0;
  return (
    <div class="diff">
      {data.files.map((file, index) => {
        lines += file.lines.length;
        return <File key={`${index} ${file.path}`} file={file} openAtFirst={lines <= OPEN_LINES} />;
      })}
      {(data.omitted > 0 || data.files.some(({ cut }) => cut)) && (
        <p class="nothing">
          {data.omitted > 0 ? `${count(data.omitted, "more file")} did not fit.` : "This is not the whole diff."}
          <Command text={`hekate diff ${task.id}`} />
        </p>
      )}
    </div>
  );
}

function File({ file, openAtFirst }: { file: FileDiff; openAtFirst: boolean }) {
  const [open, setOpen] = useState(openAtFirst);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{file.path}</code>
        <ins class="good">+{file.added}</ins>
        <del class="bad">−{file.removed}</del>
      </summary>
      {open && (
        <div class="lines">
          {file.lines.map(({ kind, number, text }, index) => (
            <div key={index} class={kind} data-number={number}>
              {text}
            </div>
          ))}
          {file.cut && <div class="note">The rest of this file is left out.</div>}
        </div>
      )}
    </details>
  );
}
