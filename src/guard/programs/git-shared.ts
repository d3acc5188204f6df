// Changes to a repository that touch none of its files: to its remotes, its stash, its refs and its config.
import type { Rule } from "../../config/guard.ts";
import type { Invocation } from "./invocation.ts";
import { isAmong, type Options } from "./options.ts";

export function recordSharedChange(verb: string, call: Invocation, options: Options, path: string): void {
  const forbid = (rule: Rule, what: string) => call.does({ kind: "forbidden", rule, what, path });
  const [first, second] = options.operands;

  if (
    isAmong(verb, "push send-pack send-email") ||
    (isAmong(verb, "subtree lfs svn") && isAmong(first, "push dcommit"))
  ) {
    call.does({ kind: "forbidden", rule: "push", what: "pushes" });
  } else if (verb === "stash") {
    if (!isAmong(first, "list show create")) forbid("stash", "uses the stash of a repository that is not yours");
  } else if (verb === "config") {
    if (!setsConfig(options)) return;
    if (options.has("-f --file")) call.writes(options.values("-f --file"));
    else if (options.has("--global --system"))
      call.does({ kind: "forbidden", rule: "refs", what: "changes the user's git config" });
    else forbid("refs", "changes the config of a repository that is not yours");
  } else if (changesShared(verb, options)) {
    forbid("refs", "changes the refs of a repository that is not yours");
    if (verb === "worktree" && first === "add") call.touches([second]);
  }
}

function setsConfig({ operands, has }: Options): boolean {
  if (has("--get --get-all --get-regexp --get-urlmatch -l --list") || isAmong(operands[0], "get list")) return false;
  return operands.length > 1 || has("--unset --unset-all --remove-section -e --edit") || operands[0] === "edit";
}

function changesShared(verb: string, { operands, has }: Options): boolean {
  const [first] = operands;
  switch (verb) {
    case "symbolic-ref":
      return operands.length > 1 || has("-d --delete");
    case "branch":
    case "tag":
      return first !== undefined && !has("-l --list --contains --merged --no-merged --points-at");
    case "fetch":
    case "pull":
      return operands.slice(1).some((refspec) => /:(?!refs\/remotes\/)./.test(refspec));
    case "remote":
      return first !== undefined && !isAmong(first, "show get-url update");
    case "worktree":
      return first !== "list";
    case "reflog":
      return isAmong(first, "expire delete drop") && !has("-n --dry-run");
    case "gc":
      return has("--prune");
    default:
      return isAmong(verb, "update-ref filter-branch filter-repo prune replace");
  }
}
