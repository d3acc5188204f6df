// One turn's notifications, translated into Hekate's events.

import { parse } from "unbash";
import type { Launch } from "../runtime/launch.ts";
import type { RateLimit } from "../runtime/rate-limit.ts";
import { isServer } from "../runtime/servers.ts";
import type { Tokens } from "../runtime/tokens.ts";
import { excess, plus, totalOf } from "../runtime/tokens.ts";
import type { FinishedCall, RunEnding, RunRequest } from "../runtime/types.ts";
import { writeAtomically } from "../system/files.ts";
import { maskKnown } from "../system/redact.ts";
import { endingOf, isUsageLimit, resetIn } from "./errors.ts";
import { exitCodeFile } from "./hook.ts";
import type { CodexNotification, Item, TurnError } from "./protocol.ts";
import { answerIn } from "./strict-schema.ts";

/** The tools have Claude Code's names, which is what logs and loop detection know. */
export function callOf({ type, command, changes }: Item): { tool: string; subject: string } | undefined {
  if (type === "fileChange") return { tool: "Edit", subject: changes.map(({ path }) => path).join(" ") };
  if (type !== "commandExecution") return undefined;
  return { tool: "Bash", subject: scriptOf(command) };
}

/** Codex reports the shell's whole argument list, quoted. */
function scriptOf(line: string): string {
  const command = /^\S*sh -l?c /.test(line) ? parse(line).commands[0]?.command : undefined;
  const script = command?.type === "Command" ? command.suffix[1] : undefined;
  return script?.type === "Word" ? script.value : line;
}

export const hasFailed = ({ status }: Item) => status !== "completed";

/** `earlier` is what the thread has used before. `see` returns the ending, once there is one. */
export function followTurn({ folder, hookHasReported }: Launch, { access, onEvent }: RunRequest, earlier: Tokens) {
  const running = new Map<string, string>();
  let counted = earlier;
  let calls: FinishedCall[] = [];
  let windows: RateLimit["windows"] = [];
  let lastText: string | undefined;
  let begun = false;

  const finished = (tool: string, input: string, output: string, failed: boolean) =>
    void calls.push({ by: undefined, tool, input, output, failed, background: running.size > 0 });

  function seeStart(item: Item): RunEnding | undefined {
    // SessionStart hooks have ended by now, and no request has been sent yet.
    if (item.type === "userMessage" && !begun) {
      begun = true;
      if (access !== "none" && !hookHasReported()) return unguarded("did not run");
      return void onEvent({ kind: "started" });
    }
    const call = callOf(item);
    if (call) lastText = undefined;
    if (call?.tool === "Bash") running.set(item.id, call.subject);
    return void onEvent(
      call || item.type === "agentMessage" ? { kind: "reply", tool: call?.tool } : { kind: "activity" },
    );
  }

  function seeEnd(item: Item): void {
    if (item.type === "agentMessage") lastText = item.text;
    if (running.delete(item.id)) writeAtomically(exitCodeFile(folder, item.id), String(item.exitCode ?? 1));
    const call = callOf(item);
    if (call)
      finished(call.tool, call.subject, item.aggregatedOutput + item.changes.map(({ diff }) => diff), hasFailed(item));
  }

  /** It comes when a reply's calls have returned, just before the next request. A failed request repeats the total. */
  function seeUsage(total: Tokens): void {
    const tokens = excess(total, counted);
    counted = plus(counted, tokens);
    if (totalOf(tokens) > 0) onEvent({ kind: "usage", delta: { tokens, requests: 1 } });
    if (lastText === undefined) onEvent({ kind: "tool_result", requestFollows: true, calls });
    calls = [];
  }

  function endingAfter(error: TurnError | null | undefined): RunEnding {
    if (!error) {
      const text = maskKnown(lastText ?? "");
      return {
        kind: "finished",
        text,
        structured: answerIn(text),
        premature: running.values().some((command) => !isServer(command)),
      };
    }
    if (isUsageLimit(error)) {
      const spent = windows.filter(({ utilization }) => utilization >= 1).map(({ resetsAt }) => resetsAt);
      onEvent({
        kind: "rate_limit",
        limit: {
          windows,
          status: "rejected",
          resetsAt: spent.length > 0 ? Math.max(...spent) : resetIn(error.message),
        },
      });
    }
    return endingOf(error);
  }

  return {
    isInTool: () => running.size > 0,
    see({ method, params }: CodexNotification): RunEnding | undefined {
      if (method === "item/started") return seeStart(params.item);
      if (method === "turn/completed")
        return params.turn.status === "interrupted" ? { kind: "stopped" } : endingAfter(params.turn.error);
      if (method === "item/completed") seeEnd(params.item);
      // A resumed thread first repeats its earlier total.
      if (method === "thread/tokenUsage/updated" && begun) seeUsage(params.tokenUsage.total);
      if (method === "account/rateLimits/updated" && params.rateLimits.length > 0) {
        windows = params.rateLimits;
        onEvent({ kind: "rate_limit", limit: { windows, status: "allowed", resetsAt: undefined } });
      }
      if (method === "hook/completed" && params.run.eventName === "preToolUse") {
        // Codex lets a call run whose hook has failed.
        if (params.run.status === "failed")
          return { kind: "crashed", reason: "Hekate's hook failed, so the agent was ended" };
        if (params.run.status !== "blocked") return undefined;
        onEvent({ kind: "reply", tool: undefined });
        finished("a refused call", params.run.entries.map(({ text }) => text).join(" "), "", true);
      }
      return undefined;
    },
  };
}

const unguarded = (what: string): RunEnding => ({
  kind: "misconfigured",
  reason: `Codex ${what} Hekate's hook, so the agent was ended before it could work unguarded; see whether your company's requirements.toml allows hooks`,
});
