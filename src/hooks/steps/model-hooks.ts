// The only hooks that spend tokens. While they are off, as by default, each only reads the config.
import { environment } from "../../system/environment.ts";
import { startSelf } from "../../system/self.ts";
import type { Step } from "../call.ts";

export const checkCompletion: Step = async ({ payload, inside, config, write }) => {
  const { session_id: id, cwd, transcript_path: transcript } = payload;
  if (inside || payload.hook_event_name !== "Stop" || !transcript) return undefined;
  // Claude is sent back at most once for each prompt, so the check cannot loop.
  if (payload.stop_hook_active || !(environment().completionCheck ?? config().hooks.completion_check)) return undefined;
  const { workLeft } = await import("../../sessions/completion-check.ts");
  const left = await workLeft(write(), config(), { id, cwd, transcript }, payload.last_assistant_message);
  if (left.length === 0) return undefined;
  const list = left.map((finding) => `- ${finding}`).join("\n");
  return { block: `Hekate's completion check finds this left undone:\n${list}\nDo it, or say why it needs no doing.` };
};

export const summariseSession: Step = async ({ payload, inside, config }) => {
  const { hook_event_name: event, session_id: id, cwd, transcript_path: transcript } = payload;
  const isAgentCompacting = inside?.role === "agent" && event === "PreCompact";
  if ((inside && !isAgentCompacting) || !transcript || !config().hooks.summaries || !config().memory.enabled)
    return undefined;
  const words = [id, inside ? (environment().checkout ?? cwd) : cwd, transcript, String(Date.now())];
  // Detached, since Claude Code gives a SessionEnd hook about a second.
  if (!inside) startSelf(["_summarise", "--", ...words]);
  else {
    const { appendToInbox } = await import("../../workers/attempt/hook-inbox.ts");
    appendToInbox(inside.worker, "compactions", JSON.stringify(words));
  }
  return undefined;
};
