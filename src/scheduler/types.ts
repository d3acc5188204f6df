import type { RoutingHistory } from "../routing/history.ts";
import type { Option } from "../routing/placement.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import type { Role, Worker } from "../tasks/workers.ts";

export type EpicState = {
  epic: Epic;
  tasks: Task[];
  /** Its providers, cheapest first. Epics share the same objects. */
  options: Option[];
  /** When one of its tasks last got an agent; 0 if none has. */
  lastStart: number;
  overBudget: string | undefined;
  /** The reason to pause it, if a disk that it needs is full. */
  diskFull: string | undefined;
  /** Another process has a key that this one lacks, and will reconcile this epic. */
  leftToOthers: boolean;
};

export type State = {
  now: number;
  /** Oldest first. */
  epics: EpicState[];
  workers: Pick<Worker, "role" | "epicId" | "taskId" | "provider">[];
  maxAgents: number;
  /** How many more agents the machine has memory for. */
  memoryFor: number;
  experience: RoutingHistory;
};

export type Action =
  | { kind: "start"; role: Exclude<Role, "runner" | "person">; epicId: string | null }
  /** Without a provider, it only verifies the task's result. */
  | { kind: "run"; task: Task; provider: string | null }
  | { kind: "explain"; taskId: string; reason: string }
  | { kind: "pause"; epicId: string; reason: string }
  | { kind: "setWakeTime"; epicId: string; wakeAt: number | null; stuck: boolean };
