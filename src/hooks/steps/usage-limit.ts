import { existsSync, rmSync } from "node:fs";
import { paths } from "../../config/paths.ts";
import { environment } from "../../system/environment.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { digest } from "../../system/ids.ts";
import type { Step } from "../call.ts";

/** The transcript is written beside the hook, and may be a moment behind. */
const TRANSCRIPT_WAIT_MS = 2000;

const reminderFile = (session: string) => paths.cache(`usage-limit-${digest(session)}`);

/** Marks the provider that has turned the user's session away, so that agents keep off it, and names the way on. */
export const noteUsageLimit: Step = async ({ payload, inside, config, write }) => {
  if (inside || (payload.error !== "rate_limit" && payload.error !== "billing_error")) return undefined;
  const [{ limitResetIn }, { classify }, { markProviderDown: noteFault }, own, { repositoryAround }, { waitUntil }] =
    await Promise.all([
      import("../../claude/transcript.ts"),
      import("../../providers/classify-error.ts"),
      import("../../providers/health.ts"),
      import("../../sessions/failover.ts"),
      import("../../git/repository.ts"),
      import("../../system/clock.ts"),
    ]);
  const said = payload.last_assistant_message ?? "";
  const baseUrl = environment().variables.ANTHROPIC_BASE_URL;
  const subscription = /hit your .*limit/i.test(said) || (!baseUrl && payload.error === "rate_limit");
  const provider = own.providerAt(config(), baseUrl, subscription);
  const status = payload.error === "rate_limit" ? 429 : 402;
  const fault = classify(provider?.dialect ?? "anthropic", status, said || "usage limit reached");
  if (fault.kind !== "exhausted" && fault.kind !== "no_credit") return undefined;

  // Marked before anything is waited for, since `claude -p` ends its hooks when it exits.
  const db = write();
  if (provider) noteFault(db, provider, fault);
  let { until } = fault;
  const { transcript_path: transcript = "", cwd } = payload;
  if (subscription && existsSync(transcript)) {
    const isTold = async () => {
      until = (await limitResetIn(transcript)) ?? until;
      return until !== undefined;
    };
    if ((await waitUntil(isTold, TRANSCRIPT_WAIT_MS, 50)) && provider) noteFault(db, provider, { ...fault, until });
  }

  const place = (await repositoryAround(cwd)) ?? { repo: cwd, gitDir: cwd };
  const next = own.successors(config()).find((other) => !own.obstacleTo(db, config(), other, [place]));
  if (!next) return undefined;
  const notice = `Hekate: ${provider?.name ?? "this session's provider"} is out. Leave this session and run \`hekate continue\` to go on with it on ${next.name}.`;
  writeAtomically(reminderFile(payload.session_id), `${until ?? ""}\n${baseUrl ?? ""}\n${notice}`);
  return { notice };
};

/** Claude Code shows no text of a StopFailure hook, only its desktop notification. So the next prompt says it again. */
export const remindOfLimit: Step = ({ payload, inside }) => {
  const file = reminderFile(payload.session_id);
  if (inside || !existsSync(file)) return undefined;
  const [until, baseUrl, notice] = readIfPresent(file)?.split("\n") ?? [];
  if (!notice) return undefined;
  rmSync(file, { force: true });
  const stillOut =
    (!until || Number(until) > Date.now()) && baseUrl === (environment().variables.ANTHROPIC_BASE_URL ?? "");
  return stillOut ? { notice } : undefined;
};
