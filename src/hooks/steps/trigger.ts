import { explain } from "../../system/errors.ts";
import { requestReconcile } from "../../system/self.ts";
import { printable } from "../../system/text.ts";
import type { Step } from "../call.ts";
import { epicIn } from "../epic-trigger.ts";

/** Blocking the prompt shows the answer and calls no model, so it works when the subscription is out. */
export const startEpic: Step = async ({ payload, inside, write }) => {
  const request = inside ? undefined : epicIn(payload.prompt ?? "");
  if (request === undefined) return undefined;
  try {
    const start = await import("../../planning/create-epic.ts");
    const { loadConfig } = await import("../../config/config.ts");
    const extra = { sessionId: payload.session_id, transcript: payload.transcript_path ?? null };
    // With a broken config the defaults could send the code to providers that the user has ruled out.
    const { epic, repeated, remarks } = await start.startEpic(write(), loadConfig(), {
      cwd: payload.cwd,
      request,
      extra,
    });
    requestReconcile();
    const heading = repeated
      ? `Hekate is already working on this as epic ${epic.id}.`
      : `Hekate started epic ${epic.id}, on the branch ${epic.branch}.`;
    const next = `Go on with other work: its plan will appear here, and so will its end. To watch: hekate status ${epic.id} --watch`;
    return { block: printable([heading, ...remarks, next].join("\n")) };
  } catch (error) {
    return { block: printable(`Hekate started nothing: ${explain(error)}`) };
  }
};
