import { withHome } from "../config/paths.ts";
import { environment } from "../system/environment.ts";
import { badInput } from "../system/errors.ts";

/** The path of the executable that `[agents] claude` names. */
export function findClaude(name: string, searchPath = environment().searchPath): string {
  const found = Bun.which(withHome(name), { PATH: searchPath });
  if (found) return found;
  throw badInput(
    `Claude Code was not found: there is no executable ${name}`,
    "install it (npm install -g @anthropic-ai/claude-code), or set [agents] claude to its path",
  );
}
