import type { Context } from "../actions/action.ts";
import { shortenIds } from "../actions/status.ts";
import { report } from "./output.ts";

/** Like `report`, for a text that says what to type next. */
export async function reportWithHint(
  context: Context,
  json: boolean | undefined,
  document: unknown,
  text: string,
): Promise<void> {
  report(json, document, await shortenIds(context, { text }));
}
