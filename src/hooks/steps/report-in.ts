import { writeFileSync } from "node:fs";
import { environment } from "../../system/environment.ts";
import type { Step } from "../call.ts";

/** The runner ends an agent for which this has not happened. */
export const reportIn: Step = ({ inside }) => {
  const { hookMark } = environment();
  if (inside && hookMark) writeFileSync(hookMark, "");
  return undefined;
};
