import { writeFileSync } from "node:fs";
import type { Context } from "../actions/action.ts";
import { suggestCheck } from "../actions/suggest-check.ts";
import { narrate } from "./output.ts";

/** Shows a model's proposal for the check, and writes it to `.hekate.toml` if `agree` says so. */
export async function proposeCheck(context: Context, folder: string, agree: () => Promise<boolean>) {
  const { path, text, ...proposal } = await suggestCheck(Object.assign(context, { folder }), {});
  for (const problem of proposal.failed) narrate.warn(`Left out, since it fails on HEAD:\n${problem}`);
  for (const reason of proposal.left_out) narrate.log(`Left out: ${reason}`);
  narrate.log(`All of this passes on HEAD:\n\n${text}`);
  const written = await agree();
  if (written) writeFileSync(path, text);
  return { ...proposal, written };
}
