// Claude Code shows a StopFailure hook's notice only as a desktop notification, so the next prompt repeats it.
import { existsSync, rmSync } from "node:fs";
import { paths } from "../../config/paths.ts";
import { environment } from "../../system/environment.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { digest } from "../../system/ids.ts";
import type { Step } from "../call.ts";

const reminderFile = (session: string) => paths.cache(`usage-limit-${digest(session)}`);
const currentBaseUrl = () => environment().variables.ANTHROPIC_BASE_URL ?? "";

export function saveReminder(session: string, until: number | undefined, notice: string): void {
  writeAtomically(reminderFile(session), `${until ?? ""}\n${currentBaseUrl()}\n${notice}`);
}

export const remindOfLimit: Step = ({ payload, inside }) => {
  const file = reminderFile(payload.session_id);
  if (inside || !existsSync(file)) return undefined;
  const [until, baseUrl, notice] = readIfPresent(file)?.split("\n") ?? [];
  if (!notice) return undefined;
  rmSync(file, { force: true });
  const stillOut = (!until || Number(until) > Date.now()) && baseUrl === currentBaseUrl();
  return stillOut ? { notice } : undefined;
};
