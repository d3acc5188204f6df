// What all worktrees of a repository share: its remotes, its stash, its refs and its config.
import type { Rule } from "../../config/guard.ts";
import type { Invocation } from "./invocation.ts";
import { isAmong, type Options } from "./options.ts";

const isHekates = (name: string) => /^(refs\/(heads\/|tags\/)?)?hekate(\/|$)/.test(name);

export function recordSharedChange(verb: string, call: Invocation, options: Options, path: string): void {
  const forbid = (rule: Rule, what: string) => call.does({ kind: "forbidden", rule, what, path });
  const [first, second] = options.operands;

  if (
    isAmong(verb, "push send-pack send-email") ||
    (isAmong(verb, "subtree lfs svn") && isAmong(first, "push dcommit"))
  ) {
    call.does({ kind: "forbidden", rule: "push", what: "pushes" });
  } else if (verb === "stash") {
    if (!isAmong(first, "list show create")) forbid("stash", "uses the stash, which all worktrees share with the user");
  } else if (verb === "config") {
    if (!setsConfig(options)) return;
    if (options.has("-f --file")) call.writes(options.values("-f --file"));
    else if (options.has("--global --system"))
      call.does({ kind: "forbidden", rule: "refs", what: "changes the user's git config" });
    else forbid("refs", "changes the git config, which all worktrees share");
  } else if (changesShared(verb, options)) {
    forbid("refs", "changes refs or settings that all worktrees share");
  } else if (!options.has("--detach -d -b -c --create --orphan")) {
    // Commits that are made on a branch move it.
    const switches = verb === "switch" || (verb === "checkout" && !second && options.beforeDashes !== 0);
    const name = switches ? first : verb === "rebase" ? second : undefined;
    if (name) call.does({ kind: "attach", path, name });
  }
}

function setsConfig({ operands, has }: Options): boolean {
  if (has("--get --get-all --get-regexp --get-urlmatch -l --list") || isAmong(operands[0], "get list")) return false;
  return operands.length > 1 || has("--unset --unset-all --remove-section -e --edit") || operands[0] === "edit";
}

function changesShared(verb: string, { operands, has, values }: Options): boolean {
  const [first] = operands;
  switch (verb) {
    case "update-ref":
      return first !== "HEAD";
    case "symbolic-ref":
      return operands.length > 1 || has("-d --delete");
    case "branch":
    case "tag": {
      if (
        has("-d -D -M -C -f --delete --force --move") ||
        (verb === "branch" && has("-m -u --set-upstream-to --unset-upstream"))
      )
        return true;
      return isHekates(first ?? "") && !has("-l --list --contains --merged --no-merged --points-at");
    }
    case "checkout":
    case "switch":
      return has("-B -C --force-create --ignore-other-worktrees") || values("-b -c --create --orphan").some(isHekates);
    case "fetch":
    case "pull":
      return operands.slice(1).some((refspec) => /:(?!refs\/remotes\/)./.test(refspec));
    case "rebase":
      return has("--update-refs");
    case "remote":
      return first !== undefined && !isAmong(first, "show get-url update");
    case "worktree":
      return first !== "list";
    case "reflog":
      return isAmong(first, "expire delete drop");
    case "gc":
      return has("--prune");
    default:
      return isAmong(verb, "filter-branch filter-repo prune replace");
  }
}
