// The whole epic's diff, with comments that go back to the agents.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import { count, listSome } from "../../system/text.ts";
import type { Diff, DiffLine } from "../diff.ts";
import type { ShownEpic } from "../overview.ts";
import { Button, canAct, isSubmit, useAct } from "./act.tsx";
import { type Comment, isOn, messageFrom, placeOf } from "./comments.ts";
import { useDraft } from "./draft.ts";
import { type Commenting, Files } from "./files.tsx";
import { useLive } from "./live.ts";
import { Card, Pending, Search } from "./marks.tsx";
import { matching } from "./search.ts";

export function Review({ epic }: { epic: ShownEpic }) {
  const landed = epic.tasks.filter(({ commit }) => commit).length;
  const { data, problem } = useLive<Diff>("/api/diff", { epic: epic.id }, 30 * SECOND, landed);
  const [typed, setTyped] = useState("");
  const [comments, change] = useDraft<Comment[]>(`comments ${epic.id}`, []);
  const [begun, setBegun] = useState<Comment | undefined>(undefined);
  const remove = (gone: Comment[]) =>
    change((all) => all.filter((comment) => !gone.some(({ path, line }) => isOn(comment, path, line))));
  const write = (path: string, line: DiffLine, text: string) =>
    change((all) => all.map((comment) => (isOn(comment, path, line) ? { ...comment, text } : comment)));

  const commenting: Commenting = {
    begin(path, line) {
      const comment = { path, line, text: "" };
      change((all) => (all.some((other) => isOn(other, path, line)) ? all : [...all, comment]));
      setBegun(comment);
    },
    below(path, line) {
      const comment = comments.find((one) => isOn(one, path, line));
      if (!comment) return null;
      const focus = begun && isOn(begun, path, line) ? begun : undefined;
      return (
        <Box {...{ comment, focus }} onWrite={(text) => write(path, line, text)} onRemove={() => remove([comment])} />
      );
    },
  };

  const files = matching(data?.files ?? [], typed, ({ path }) => path);
  const sum = (field: "added" | "removed") => files.reduce((total, file) => total + file[field], 0);
  const aside = data && data.files.length > 0 && (
    <>
      <small>
        {count(files.length, "file")}, +{sum("added")} −{sum("removed")}
        {canAct && ". Choose a line's number to comment on it."}
      </small>
      <Search label="Find files" hint="Find by path" typed={typed} onType={setTyped} />
    </>
  );
  const written = comments.filter(({ text }) => text.trim());
  return (
    <>
      <Card title="Changes" aside={aside}>
        {!data && <Pending problem={problem} />}
        {data && typed && files.length === 0 && <p class="nothing">No file matches.</p>}
        {data && (!typed || files.length > 0) && (
          <Files diff={{ ...data, files }} id={epic.id} commenting={canAct ? commenting : undefined} />
        )}
      </Card>
      {canAct && written.length > 0 && <Outbox epic={epic.id} comments={written} onRemove={remove} />}
    </>
  );
}

type BoxProps = { comment: Comment; focus: Comment | undefined; onWrite(text: string): void; onRemove(): void };

function Box({ comment, focus, onWrite, onRemove }: BoxProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => focus && box.current?.focus(), [focus]);
  const backToLine = () => box.current?.parentElement?.previousElementSibling?.querySelector("button")?.focus();
  return (
    <div class="comment">
      <textarea
        ref={box}
        rows={2}
        aria-label={`Comment at ${placeOf(comment)}`}
        placeholder={comment.line.task ? `For the agent of ${comment.line.task}` : "For a new task"}
        value={comment.text}
        onInput={({ currentTarget }) => onWrite(currentTarget.value)}
        onKeyDown={(event) => (event.key === "Escape" || isSubmit(event)) && backToLine()}
      />
      <Button onPress={() => [backToLine(), onRemove()]}>Remove</Button>
    </div>
  );
}

/** One follow-up for each task. Comments leave the draft as they are taken, so a refusal loses and repeats none. */
function Outbox({ epic, comments, onRemove }: { epic: string; comments: Comment[]; onRemove(gone: Comment[]): void }) {
  const { act, busy } = useAct();
  const byTask = Map.groupBy(comments, ({ line }) => line.task);
  async function send() {
    for (const [task, own] of byTask) {
      const message = messageFrom(own);
      const taken = await act(task ? ["tell", { task: `${epic}.${task}`, message }] : ["add", { epic, text: message }]);
      if (!taken) return;
      onRemove(own);
    }
  }
  return (
    <section class="outbox card wrap" aria-label="Comments to send">
      <details>
        <summary>
          {count(comments.length, "comment")} for {listSome([...byTask.keys()].map((task) => task ?? "a new task"))}
        </summary>
        {comments.map((comment) => (
          <p key={`${comment.line.kind} ${placeOf(comment)}`}>
            <code>{placeOf(comment)}</code> {comment.text} <Button onPress={() => onRemove([comment])}>Remove</Button>
          </p>
        ))}
      </details>
      <Button main busy={busy} onPress={send}>
        Send comments
      </Button>
    </section>
  );
}
