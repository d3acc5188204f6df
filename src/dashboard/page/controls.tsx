// What can be done to an epic or a task in each state.

import { useState } from "preact/hooks";
import { count } from "../../system/text.ts";
import type { Branch } from "../epics.ts";
import type { ShownEpic } from "../overview.ts";
import { Act, Button, Say, useAct } from "./act.tsx";
import { keyOfTask } from "./place.ts";
import type { TaskView } from "./words.ts";

export function EpicControls({ epic, branch }: { epic: ShownEpic; branch: Branch | undefined }) {
  const { id, status, tasks } = epic;
  if (branch?.state === "cleaned") return null;
  const open = !epic.ended_at;
  const has = (stage: TaskView["stage"]) => tasks.some((task) => task.stage === stage);
  const stuck = epic.needs_person && has("ready") && !has("asking") && !has("held");
  const retriable = open ? has("failed") || stuck : status !== "complete";
  return (
    <div class="controls wrap">
      {status === "paused" && <Act main label="Resume" call={["resume", { epic: id }]} />}
      {open && status !== "paused" && <Act label="Pause" call={["pause", { epic: id }]} />}
      {retriable && <Act label="Retry epic" call={["retry", { id }]} />}
      {open && (
        <Act
          label="Cancel epic"
          call={["cancel", { epic: id }]}
          asks={`Cancel “${epic.title}”? Its agents are stopped at once. All work is kept.`}
        />
      )}
      {!open && has("landed") && branch?.state === "open" && <Merge epic={epic} branch={branch} />}
    </div>
  );
}

function Merge({ epic, branch }: { epic: ShownEpic; branch: Branch }) {
  const [squash, setSquash] = useState(false);
  const concerns = epic.concerns.length + branch.concerns.length;
  const question = [
    `Merge ${epic.branch} into ${branch.into}, in ${epic.repo}?`,
    epic.status !== "complete" && "The epic is not complete: only what has landed is merged.",
    concerns > 0 && `${count(concerns, "thing needs", "things need")} a look.`,
  ];
  const choices = (
    <label>
      <input type="checkbox" checked={squash} onChange={() => setSquash(!squash)} /> As one commit
    </label>
  );
  const asks = question.filter(Boolean).join(" ");
  return <Act main label="Merge" call={["merge", { epic: epic.id, squash }]} asks={asks} choices={choices} />;
}

/** For the alert of an epic that waits for a person. */
export function EpicDecision({ epic }: { epic: ShownEpic }) {
  const { id } = epic;
  if (epic.question)
    return <Say about={id} label="Answer" button="Send" call={(message) => ["tell", { task: id, message }]} />;
  return (
    <>
      <Act main label="Approve" call={["approve", { id }]} />
      <Say
        about={id}
        label="What to change in the plan"
        button="Send back"
        call={(change) => ["revise", { epic: id, change, detach: true }]}
      />
    </>
  );
}

export function Budget({ epic }: { epic: ShownEpic }) {
  const flatRate = epic.budget_usd === null || epic.cost_usd < epic.budget_usd;
  const spent = flatRate ? epic.flat_rate_usd : epic.cost_usd;
  const [usd, setUsd] = useState(String(Math.ceil(2 * spent) || 1));
  const { act, busy } = useAct();
  const raise = () => act(["resume", { epic: epic.id, [flatRate ? "flatRateBudget" : "budget"]: Number(usd) }]);
  return (
    <div class="controls wrap">
      <label>
        New budget in dollars{" "}
        <input
          type="number"
          min={0}
          step="any"
          value={usd}
          onInput={({ currentTarget }) => setUsd(currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && raise()}
        />
      </label>
      <Button main busy={busy} onPress={raise}>
        Raise the budget
      </Button>
    </div>
  );
}

const MESSAGES: Partial<Record<TaskView["stage"], [label: string, button: string]>> = {
  asking: ["Answer", "Send"],
  held: ["What to change", "Send back"],
  ready: ["Message to its agent", "Send"],
  working: ["Message to its agent", "Send"],
  landed: ["Follow-up", "Send"],
};

export function TaskControls({ task }: { task: TaskView }) {
  const { id, stage } = task;
  const name = keyOfTask(id);
  const [label, button] = (!task.by_beads && MESSAGES[stage]) || [];
  return (
    <>
      {label && button && (
        <Say about={id} label={label} button={button} call={(message) => ["tell", { task: id, message }]} />
      )}
      <div class="controls wrap">
        {stage === "held" && <Act main label="Approve" call={["approve", { id }]} />}
        {(stage === "failed" || stage === "taken") && <Act main label="Retry" call={["retry", { id }]} />}
        {stage !== "landed" && stage !== "skipped" && (
          <Act
            label="Skip"
            call={["skip", { task: id }]}
            asks={`Skip ${name}? Its work will not land, and the tasks that wait for it go on without it.`}
          />
        )}
        {stage === "landed" && task.commit && (
          <Act
            label="Revert"
            call={["revert", { task: id, detach: true }]}
            asks={`Revert ${name}? A new commit on the epic's branch takes its change out.`}
          />
        )}
      </div>
    </>
  );
}
