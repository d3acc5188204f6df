import type { Rule } from "../../config/guard.ts";
import { oneLine } from "../../system/text.ts";
import { display } from "../symbols.ts";

/** `what` completes the sentence "The call …". `remedy` overrides the rule's default remedy. */
export type Violation = { rule: Rule | "config"; what: string; remedy?: string };

const KEEP_WORK =
  "Commit the work first, or undo named files with `git restore <file>`. Preview a clean with `git clean -n`.";

const REMEDIES: Record<Violation["rule"], string> = {
  delete:
    "Delete only named paths inside the project or a temporary folder. Join a `cd` to what follows with &&, since it may fail. If more must go, ask the user.",
  secrets:
    "Read .env.example for the names, let the program load the file itself (--env-file, `set -a; . ./.env`), or ask the user to look or make the change.",
  git: `${KEEP_WORK} Push with --force-with-lease.`,
  push: "Commit in your worktree and finish: Hekate checks the work and lands it.",
  stash: "Do that in your own worktree.",
  refs: "Do that in your own worktree. For one command's settings, use `git -c key=value`.",
  outside: "Change files only in your worktree, and use a temporary folder for anything else.",
  publish: "Leave that to the user, and say in your last message that it is needed. A --dry-run is allowed.",
  processes:
    "End only what you started, by its id: `npm run dev & echo $! > /tmp/dev-$PORT.pid`, then `kill $(cat /tmp/dev-$PORT.pid)`. `lsof -ti :$PORT | xargs kill` frees your own port. If another port is taken, use $PORT.",
  steer:
    "You may run `hekate check`, `hekate shortcuts` and `hekate memory`. Say in your last message what else is needed.",
  unreadable: "Split it into shorter, simpler commands, and write long content with the Write tool.",
  config: "Do it another way, or ask the user.",
};

const AGENT_REMEDIES = { ...REMEDIES, git: KEEP_WORK };

/** The reason that the model reads: the rule, what the call does, and the safe alternative. */
export function reasonFor({ rule, what, remedy }: Violation, tool: string, argv: string[], agent: boolean): string {
  const subject = argv.length > 0 ? `\`${oneLine(display(argv.join(" ")), 120)}\`` : `this ${tool} call`;
  const advice = remedy ?? (agent ? AGENT_REMEDIES : REMEDIES)[rule];
  return `Hekate's guard (rule "${rule}"): ${subject} ${oneLine(what, 500)}. ${oneLine(advice, 1000)}`;
}
