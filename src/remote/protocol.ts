// What one machine asks of another. Each request opens a call, and the rest follows on the call's channel.

import * as v from "valibot";
import { recipeSchema } from "../config/recipe.ts";
import { epicRowsSchema } from "../store/epic-rows.ts";
import { storedEventSchema } from "../store/events.ts";
import { foldersSchema, remoteAgentSchema } from "../tasks/grants.ts";

/** Raise it when a machine of the last release would misread a message, and not merely refuse it. */
export const PROTOCOL = 1;

/** The start of BullMQ's keys. */
export const QUEUE_PREFIX = "hekate:jobs";

/** A worker's own queue, for all but checks. */
export const queueOf = (home: string) => `worker-${home}`;

export const objectId = v.pipe(v.string(), v.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
/** It becomes part of paths and refs. */
const epicId = v.pipe(v.string(), v.regex(/^[a-z0-9][a-z0-9-]*$/));
export const repositorySchema = v.object({ root: v.nullable(v.string()), origin: v.nullable(v.string()) });

const checkRequest = v.object({
  kind: v.literal("check"),
  change: v.object({ base: objectId, tree: objectId }),
  recipe: recipeSchema,
  commands: v.array(v.object({ run: v.string(), timeout: v.number() })),
});

/** Asks whether the worker would run the epic. It starts nothing. */
const claimRequest = v.object({
  kind: v.literal("claim"),
  epic: epicId,
  repository: repositorySchema,
  base: objectId,
  providerLimit: v.nullable(v.array(v.string())),
  /** The format of the database whose rows will follow. */
  format: v.number(),
});

/** Tells the worker with this `home` that the epic is its own. It may come any number of times. */
const grantRequest = v.object({ ...claimRequest.entries, kind: v.literal("grant"), home: v.string() });

/** Asks for what the caller's copy of an epic lacks. */
const fetchRequest = v.object({
  kind: v.literal("fetch"),
  epic: epicId,
  digest: v.string(),
  eventId: v.number(),
  /** The size of each log that the caller has. */
  logs: v.record(v.string(), v.number()),
  maxBytes: v.number(),
});

/** Asks for a task's work as it is in its worktree at this moment. */
const snapshotRequest = v.object({ kind: v.literal("snapshot"), epic: epicId, task: v.string(), maxBytes: v.number() });

const actionRequest = v.object({
  kind: v.literal("action"),
  epic: epicId,
  name: v.string(),
  input: v.record(v.string(), v.unknown()),
  /** Those that the input names. They are sent first. */
  commits: v.array(objectId),
});

/** Asks which providers the worker could use. */
const providersRequest = v.object({ kind: v.literal("providers"), repository: repositorySchema });

export const requestSchema = v.variant("kind", [
  checkRequest,
  claimRequest,
  grantRequest,
  fetchRequest,
  snapshotRequest,
  actionRequest,
  providersRequest,
]);
export type RemoteRequest = v.InferOutput<typeof requestSchema>;
export type RequestOf<Kind extends RemoteRequest["kind"]> = Extract<RemoteRequest, { kind: Kind }>;

/** A job's data, once opened. Every release can read this much. */
export const ticketSchema = v.object({
  protocol: v.number(),
  version: v.string(),
  host: v.string(),
  request: v.unknown(),
});

/** What the worker that has taken a job answers. Every release can read this too. */
export const takenSchema = v.object({ nonce: v.string(), name: v.string() });

/** One command of a check, or its set-up if that failed. */
export const checkResultSchema = v.object({
  command: v.string(),
  passed: v.boolean(),
  output: v.string(),
  durationMs: v.number(),
});

/** What a claim holds of each task, so that a worker can refuse a plan for which it has no provider. */
export const tasksToRouteSchema = v.array(
  v.object({ id: v.string(), complexity: v.number(), provider: v.nullable(v.string()) }),
);

/** What an action sends: any number of lines of progress, and then its result. */
export const actionMessageSchema = v.variant("kind", [
  v.object({ kind: v.picklist(["log", "warn"]), text: v.string() }),
  v.object({ kind: v.literal("result"), result: v.unknown() }),
]);

export const fetchedSchema = v.object({
  /** Of `rows` and `refs`, which are left out while the caller has the same. */
  digest: v.string(),
  changed: v.optional(v.object({ rows: epicRowsSchema, refs: v.record(v.string(), objectId) })),
  events: v.array(storedEventSchema),
  /** What the user's session is to be told. */
  notice: v.nullable(v.object({ text: v.string(), taskId: v.nullable(v.string()) })),
  agents: v.array(remoteAgentSchema),
  /** It can go no further without a person, and its last process has gone. */
  atRest: v.boolean(),
  /** The owner's own folders, each with the name by which a published report calls it. */
  folders: foldersSchema,
  /** Their bytes follow in one message, in this order and compressed. */
  logs: v.array(v.object({ name: v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)), from: v.number(), length: v.number() })),
  moreLogs: v.boolean(),
});
export type Fetched = v.InferOutput<typeof fetchedSchema>;
