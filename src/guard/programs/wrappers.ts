// Programs that run another program or a script.
import { UNKNOWN } from "../symbols.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";
import { recordScript } from "./publishers.ts";

/** Runs what follows its own options and `skipped` operands. */
const wrapper =
  (valued = "", skipped = 0): Program =>
  (call) =>
    call.runs(readOptions(call.args, valued, true).operands.slice(skipped));

/** Runs a command that may start with `NAME=value` words. */
function withVariables(call: Invocation, words: string[], cwd?: string): string {
  const start = words.findIndex((word) => !/^\w+=|^-$/.test(word) && word !== UNKNOWN);
  const variables = words.slice(0, Math.max(start, 0)).map((word): [string, string] => {
    const cut = word.indexOf("=");
    return [word.slice(0, cut), word.slice(cut + 1)];
  });
  if (start >= 0) return call.runs(words.slice(start), { cwd, variables });
  call.reads(call.sourced);
  return UNKNOWN;
}

const shell: Program = (call) => {
  const args = call.args.map((arg) => (/^\+[a-zA-Z]+$/.test(arg) ? `-${arg.slice(1)}` : arg));
  const options = readOptions(args, "-o -O --rcfile --init-file", true);
  const [first, ...rest] = options.operands;
  if (options.has("-n")) return "";
  const strict = options.has("-e") ? "set -e\n" : "";
  if (options.has("-c")) return call.interprets(strict + (first ?? ""), rest.length > 0 ? rest : undefined);
  if (first === undefined || first === "-" || options.has("-s")) {
    return call.interprets(strict + call.stdin, first ? ["sh", ...options.operands] : undefined, UNKNOWN);
  }
  recordScript(call, first, rest);
  if (options.has("-x -v")) call.reads([first]);
  return call.interprets(strict + (call.content(first) ?? UNKNOWN), options.operands);
};

const xargs: Program = (call) => {
  const valued = "-I -J -n -P -L -d -a -s -E -j --max-args --max-procs --delimiter --arg-file --jobs";
  const options = readOptions(call.args, valued, true);
  const cut = options.operands.indexOf(":::");
  const command = cut < 0 ? options.operands : options.operands.slice(0, cut);
  const [file] = options.values("-a --arg-file");
  call.reads([file]);
  const input = file ? (call.content(file) ?? UNKNOWN) : call.stdin;
  const isParallel = call.name === "parallel";
  const fillsBraces = options.has("-i --replace") || (isParallel && command.join().includes("{}"));
  const [slot = fillsBraces ? "{}" : undefined] = options.values("-I -J --replace");
  const byLine = slot !== undefined || options.has("-0 --null -d --delimiter");
  const items = cut < 0 ? input.split(byLine ? /[\n\0]/ : /\s+/).filter(Boolean) : options.operands.slice(cut + 1);

  const fill = (item: string) => command.map((word) => word.replaceAll(slot ?? "", () => item));
  const oneByOne = options.values("-n -L --max-args")[0] === "1";
  const runs = slot ? items.map(fill) : oneByOne ? items.map((item) => [...command, item]) : [[...command, ...items]];
  if (command.length === 0) return `${items.join(" ")}\n`;
  const run = (argv: string[]) =>
    isParallel && argv[0]?.includes(" ") ? call.interprets(argv.join(" ")) : call.runs(argv, { input: "", bulk: true });
  return (runs.length > 0 ? runs : [command]).map(run).join("");
};

export const WRAPPERS: Programs = {
  "sh bash zsh dash ksh ash fish": shell,
  "xargs parallel": xargs,
  "sudo doas pkexec": (call) => {
    const options = readOptions(call.args, "-u -g -h -p -C -D -R -T -U -r -t --user --group --prompt --chdir", true);
    if (options.has("-e --edit")) return call.writes(options.operands);
    if (options.operands.length === 0) return options.has("-s -i") ? call.runs(["sh"]) : "";
    return withVariables(call, options.operands, options.values("-D --chdir")[0]);
  },
  "env cross-env": (call) => {
    const options = readOptions(call.args, "-u -C -S --unset --chdir --split-string", true);
    const [line] = options.values("-S --split-string");
    if (line) return call.interprets(`${line} "$@"`, ["env", ...options.operands]);
    return withVariables(call, options.operands, options.values("-C --chdir")[0]);
  },
  printenv: (call) => call.reads(call.sourced),
  "su runuser script flock nix-shell": (call) => {
    const [script] = readOptions(call.args, "-c --command --run").values("-c --command --run");
    const direct = call.name === "flock" ? wrapper("-w -E --timeout", 1) : wrapper("-u");
    return script && !call.args.some((arg) => /^(ba)?sh$/.test(arg)) ? call.interprets(script) : direct(call);
  },
  command: (call) => (/^-\w*[vV]/.test(call.args[0] ?? "") ? UNKNOWN : wrapper()(call)),
  "builtin nohup setsid busybox toybox caffeinate chronic unbuffer noglob nocorrect shx xvfb-run fakeroot": wrapper(),
  repeat: (call) => call.runs(call.args.slice(1).filter((word) => word !== "{" && word !== "}")),
  exec: wrapper("-a"),
  time: wrapper("-f -o --format --output"),
  "nice ionice": wrapper("-n -c --adjustment --class"),
  stdbuf: wrapper("-i -o -e"),
  "strace ltrace": wrapper("-e -o -p -s"),
  timeout: wrapper("-s -k --signal --kill-after", 1),
  "taskset chrt": wrapper("", 1),
  watch: (call) => call.interprets(readOptions(call.args, "-n --interval", true).operands.join(" ")),
  "dotenv dotenvx direnv mise": (call) => {
    const start = call.name === "direnv" && call.args[0] === "exec" ? 1 : call.args.indexOf("--");
    if (start < 0) return;
    const command = call.args.slice(start + 1);
    if (call.name.startsWith("dotenv") && command.length === 1 && isAmong(command[0], "env printenv")) {
      call.reads([readOptions(call.args, "-e -f").values("-e -f")[0] ?? ".env"]);
    }
    call.runs(command);
  },
};
