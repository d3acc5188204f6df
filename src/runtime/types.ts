// What Hekate needs from a program that runs agents, in terms that belong to no such program.

import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import type { ExtraTool } from "../config/schema.ts";
import type { Environment } from "../system/environment.ts";
import type { Identity } from "../system/processes.ts";
import type { RateLimit } from "./rate-limit.ts";
import type { Tokens, UsageDelta } from "./tokens.ts";

export type AgentRuntime = {
  /** Runs one prompt to its end. When this returns, every process that it started has ended. */
  run(config: Config, request: RunRequest): Promise<RunEnding>;
  /** Hands the terminal to a person, in the same kind of conversation, until they leave it. */
  open(config: Config, options: LaunchOptions & { cwd: string }): Promise<void>;
  /** Throws, with the remedy, unless a version that Hekate can use is there. */
  requireInstalled(config: Config): Promise<void>;
  /** The setting of an administrator's that rules this provider out. */
  policyAgainst?(provider: Provider): string | undefined;
  /** Whether it is installed and has a login. Claude Code's is part of the survey of every machine, and is not asked here. */
  hasLogin?(config: Config): Promise<boolean>;
  /** Deletes a conversation that will not be resumed, so that it is not among the user's own. */
  forget(sessionId: string): void;
  /** Reads one parsed line of a stored log. A line that this runtime did not write gives no steps. */
  readLogLine(line: unknown): LoggedStep[];
};

export type LaunchOptions = {
  provider: Provider;
  key: string | undefined;
  /** Hooks read it as HEKATE_ROLE. */
  role: string;
  access: "work" | "read" | "none";
  /** The user's checkout, whose local settings and instructions apply. */
  checkout: string;
  searchPath?: string | undefined;
  /** Adapts the inherited environment to the folder in which the agent runs. */
  redirect?: ((inherited: Environment) => Environment) | undefined;
  /** Added to the environment. */
  env?: Environment | undefined;
  session: { id: string; resume: boolean };
  /** What a run that works gets besides the usual tools. */
  extraTools?: ExtraTool[] | undefined;
  /** How hard the task is, from 1 to 10, which decides how long the model thinks. */
  complexity?: number | undefined;
  /** A JSON Schema for the answer. */
  schema?: object | undefined;
};

export type RunRequest = LaunchOptions & {
  cwd: string;
  prompt: string;
  /** What the conversation used in its earlier runs, which must not be reported again. */
  usedBefore: Tokens;
  stallMs: number;
  signal: AbortSignal;
  onStart?(agent: Identity | undefined): void;
  onEvent(event: AgentEvent): void;
  /** Gets each line of output that belongs in the log. */
  onLine?(line: string): void;
};

/** A tool call that has returned. `by` is the subagent that made it, and `background` whether any command still runs. */
export type FinishedCall = {
  by: string | undefined;
  tool: string;
  input: string;
  output: string;
  failed: boolean;
  background: boolean;
};

export type AgentEvent =
  | { kind: "started" }
  /** The model replied, so it has read the prompt. `tool` is the last tool that the reply calls. */
  | { kind: "reply"; tool: string | undefined }
  /** `requestFollows` is false when the call delivered the final answer. */
  | { kind: "tool_result"; requestFollows: boolean; calls: FinishedCall[] }
  | { kind: "usage"; delta: UsageDelta }
  | { kind: "rate_limit"; limit: RateLimit }
  /** The provider asked for a long wait, which the runtime would sit through. */
  | { kind: "throttled"; reason: string; until: number }
  /** Any other output. */
  | { kind: "activity" };

export type RunEnding =
  /** `premature`: the answer came before the results of other calls, which the model has therefore not seen. */
  | { kind: "finished"; text: string; structured: unknown; premature?: boolean }
  | { kind: "api_error"; status: number | undefined; message: string }
  /** This conversation cannot go on, though a new one may. `missing`: the runtime has no record of it. */
  | { kind: "unusable"; reason: string; cause?: "missing" | "bad_reply" }
  /** This machine cannot run an agent on the provider until a person acts: a policy, a version, a hook that is not in force. */
  | { kind: "misconfigured"; reason: string }
  | { kind: "stalled" }
  /** By the request's signal, or by a hook. */
  | { kind: "stopped" }
  | { kind: "crashed"; reason: string };

/** One step of a logged conversation, not yet redacted. */
export type LoggedStep =
  /** The model's text, or an error that interrupted its run. */
  | { kind: "say" | "error"; text: string }
  /** `subject` is the argument that says most about the call, such as its command or its file. */
  | { kind: "tool"; tool: string; subject: string | undefined; input: object }
  | { kind: "result"; failed: boolean; text: string };
