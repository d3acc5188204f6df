// Programs that find or end processes. A name or a port also selects those of the user and of other agents.
import { PORTS_PER_SLOT } from "../../config/ports.ts";
import { FOUND, isExact, SOME, UNKNOWN } from "../symbols.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";

const ends = (call: Invocation, what: string) => call.does({ kind: "forbidden", rule: "processes", what });

const BY_NAME = "ends processes by name, and so also those of the user and of other agents";
const BY_PORT = "ends whatever uses a port or file that is not yours";
const BY_SEARCH = "ends processes that were found by name or port, which may be the user's or another agent's";

/** Whether a search term names the agent's worktree or one of its ports, which nobody else's process would. */
export function namesOwn(call: Invocation, term: string): boolean {
  const worktree = call.variable("HEKATE_WORKTREE");
  const first = Number(call.variable("HEKATE_PORT"));
  const numbers = term.match(/\d{2,}/g)?.map(Number) ?? [];
  if (term.includes("|")) return false;
  if (worktree && term.includes(worktree)) return true;
  return numbers.length > 0 && numbers.every((port) => port >= first && port < first + PORTS_PER_SLOT);
}

/** A port that is computed, as in `$((PORT + 1))`, is taken to be the agent's own. */
const areOwn = (call: Invocation, targets: string[]) =>
  targets.length > 0 && targets.every((target) => !isExact(target) || namesOwn(call, target));

const withoutSignal = (args: string[]) => args.filter((arg) => !/^-(\d+|[A-Z]{3,}\d?)$/.test(arg));
const onlyAsks = ({ args }: Invocation) => /^(-0|-l|-L|-s 0|--signal[= ]0|--help|--version)( |$)/.test(args.join(" "));

/** Whether pgrep or pkill keeps to the agent's own processes. */
function selectsOwn(call: Invocation): boolean {
  const options = readOptions(withoutSignal(call.args), "-P -g -s -F -u -U -t -d --parent --pgroup --pidfile --signal");
  const relatives = options.values("-P -g -s -F --parent --pgroup --pidfile");
  if (relatives.length > 0) return !relatives.some((id) => id === "1" || id.includes(FOUND));
  return !options.has("-v") && options.operands.some((pattern) => namesOwn(call, pattern));
}

const pids = (own: boolean) => `${own ? SOME : FOUND}\n`;

const kill: Program = (call) => {
  if (onlyAsks(call)) return;
  // The first word may be the signal, as in `kill -1 1234`.
  if (call.args.slice(1).includes("-1")) ends(call, "ends every process of the user");
  else if (call.args.some((arg) => arg.includes(FOUND))) ends(call, BY_SEARCH);
};

const fuser: Program = (call) => {
  const options = readOptions(withoutSignal(call.args), "-n --namespace");
  const targets = options.operands.map((target) => (/^\d/.test(target) ? target : call.locate(target)));
  const own = areOwn(call, targets);
  if (!own && options.has("-k --kill")) ends(call, BY_PORT);
  return pids(own);
};

const STOPPING = "stop restart kill delete try-restart disable unload bootout";

export const PROCESSES: Programs = {
  kill,
  pkill: (call) => {
    if (!onlyAsks(call) && !selectsOwn(call)) ends(call, BY_NAME);
  },
  "killall skill taskkill": (call) => {
    if (!onlyAsks(call)) ends(call, BY_NAME);
  },
  "kill-port killport fkill fkill-cli kill-port-process": (call) => {
    const targets = readOptions(call.args).operands.flatMap((list) => list.split(","));
    if (!onlyAsks(call) && !areOwn(call, targets)) ends(call, BY_PORT);
  },
  fuser,
  pgrep: (call) => pids(selectsOwn(call)),
  "pidof ss netstat jps": () => pids(false),
  ps: (call) => {
    const byId = readOptions(call.args, "-o").has("-p -g --pid --ppid") || !isExact(call.args.at(-1) ?? "");
    return byId && !call.args.join().includes(FOUND) ? UNKNOWN : pids(false);
  },
  lsof: (call) => {
    const terms = call.args.filter((arg) => !/^(-[a-zA-Z]+|(-s)?tcp:listen)$/i.test(arg));
    const targets = terms.flatMap((list) => list.split(","));
    return pids(areOwn(call, targets));
  },
  "systemctl service launchctl": (call) => {
    if (call.args.some((arg) => isAmong(arg, STOPPING))) ends(call, "stops a service of the whole machine");
  },
  "pm2 tmux": (call) => {
    const [verb, target] = call.args;
    if (isAmong(verb, "kill kill-server") || (isAmong(verb, STOPPING) && target === "all")) ends(call, BY_NAME);
  },
};
