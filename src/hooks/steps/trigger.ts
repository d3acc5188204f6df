import { environment } from "../../system/environment.ts";
import { explain } from "../../system/errors.ts";
import { requestReconcile } from "../../system/self.ts";
import { printable } from "../../system/text.ts";
import type { Step } from "../call.ts";

const TRIGGER = /^\s*(?:(?:create|new)[ \t]+epic(?:[ \t]*:|(?=\s|$))|epic[ \t]*:|\/hekate:epic(?=\s|$))/i;

/** The colon is required, since "create task queue support" is an ordinary request. */
const TASK_TRIGGER = /^\s*(?:create[ \t]+task[ \t]*:|\/hekate:task(?=\s|$))/i;

/** The epic's text if the prompt starts with a trigger, with its case and its lines; it may be empty. */
export function epicIn(prompt: string): string | undefined {
  const match = TRIGGER.exec(prompt) ?? TASK_TRIGGER.exec(prompt);
  return match ? prompt.slice(match[0].length).trim() : undefined;
}

/** A blocked prompt goes back into the input box, where the next Enter would send it again. `claude -p` prints only a block. */
const isInteractive = () => /^(?!sdk)./.test(environment().variables.CLAUDE_CODE_ENTRYPOINT ?? "");

/** Stopping or blocking the prompt shows the answer and calls no model, so it works when the subscription is out. */
export const startEpic: Step = async ({ payload, inside, write }) => {
  const request = inside ? undefined : epicIn(payload.prompt ?? "");
  if (request === undefined) return undefined;
  const single = TASK_TRIGGER.test(payload.prompt ?? "") ? {} : undefined;
  try {
    const { start } = await import("../../actions/start.ts");
    const { loadConfig } = await import("../../config/config.ts");
    const session = { sessionId: payload.session_id, transcript: payload.transcript_path ?? null };
    // A broken config is an error here: the defaults could send the code to providers that the user has ruled out.
    const context = { db: write(), config: loadConfig(), cwd: payload.cwd, actor: { kind: "user" } } as const;
    const { id, branch, repeated, remarks } = await start(context, { request, session, single });
    requestReconcile();
    const heading = repeated
      ? `Hekate is already working on this as epic ${id}.`
      : `Hekate started epic ${id}, on the branch ${branch}.`;
    const next = `Go on with other work: ${single ? "its end will appear here" : "its plan will appear here, and so will its end"}. To watch: hekate status ${id} --watch`;
    const { withShortIds } = await import("../../tasks/short-ids.ts");
    const answer = printable(withShortIds(context.db, payload.cwd, [heading, ...remarks, next].join("\n")));
    return isInteractive() ? { stop: answer } : { block: answer };
  } catch (error) {
    return { block: printable(`Hekate started nothing: ${explain(error)}`) };
  }
};
