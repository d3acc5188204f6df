import { dirname, resolve } from "node:path";
import { repositoryAround } from "../context.ts";
import { entryAt, isFolder } from "../disk.ts";
import { display, isExact, SOME, STAR, UNKNOWN } from "../symbols.ts";
import { recordSharedChange } from "./git-shared.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { hasLong, isAmong, type Options, readOptions } from "./options.ts";

const FETCHING = "-j -o --jobs --depth --deepen --shallow-since --shallow-exclude --filter --upload-pack --refmap";

const VALUED: Record<string, string> = {
  commit: "-m -F -C -c --message --file --author",
  clean: "-e --exclude",
  checkout: "-b -B --orphan",
  switch: "-c -C --create --force-create --orphan",
  restore: "-s --source",
  push: "-o --push-option --repo",
  fetch: FETCHING,
  pull: `${FETCHING} -s -X --strategy --strategy-option`,
  stash: "-m --message",
  tag: "-m -F -u --message --file --sort",
  branch: "--sort",
  config: "-f --file --type --default",
  clone: "-b -o -c --branch --depth --origin --filter",
  rebase: "--onto -x --exec -s -X",
  worktree: "-b -B",
  grep: "-e -A -B -C",
  log: "-S -G --grep",
};

/** These change the files, the index or the HEAD of the checkout that they run in. */
const CHANGING =
  "add am apply bisect checkout cherry-pick clean commit merge mv pull rebase reset restore revert rm switch update-index read-tree sparse-checkout";

const git: Program = (outer) => {
  const global = readOptions(outer.args, "-C -c --git-dir --work-tree --namespace", true);
  const [verb = "", ...args] = global.operands;
  const folders = global.values("-C");
  if (folders.length > 0) {
    const rest = outer.args.filter(
      (arg, index) =>
        index >= outer.args.length - global.operands.length || (arg !== "-C" && outer.args[index - 1] !== "-C"),
    );
    const cwd = folders.reduce((from, to) => (to.startsWith("/") ? to : `${from}/${to}`));
    if (rest.length < outer.args.length) return outer.runs(["git", ...rest], { cwd });
  }
  const call = { ...outer, args };
  const options = readOptions(args, Object.hasOwn(VALUED, verb) ? VALUED[verb] : "");
  if (options.has("--help") || args[0] === "-h") return;
  const [gitDir = call.variable("GIT_DIR")] = global.values("--git-dir");
  const [tree = call.variable("GIT_WORK_TREE") ?? (gitDir ? dirname(gitDir) : ".")] = global.values("--work-tree");
  const root = (isExact(call.cwd) && repositoryAround(call.cwd)) || call.cwd;

  const loss = lossOf(verb, call, options, root);
  const changes = isAmong(verb, CHANGING);
  const staysHere = changes && gitDir === undefined && tree === ".";
  if (loss) call.does({ kind: "forbidden", rule: "git", what: loss, path: staysHere ? call.cwd : undefined });
  else recordFolderLoss(verb, call, options);
  if (changes) call.touches([`${tree}/${SOME}`]);
  recordSharedChange(verb, call, options, call.locate(gitDir ?? tree));
  recordFiles(verb, call, options, root);
  if (verb === "submodule" && options.operands[0] === "foreach") {
    const command = args.slice(args.indexOf("foreach") + 1).filter((arg) => arg !== "--recursive");
    call.interprets(command.join(" "));
  }
  return outputOf(verb, options, root);
};

/** The work that a command destroys, if any. */
function lossOf(verb: string, call: Invocation, options: Options, root: string): string | undefined {
  const forced = options.has("-f --force");
  const dry = options.has("-n --dry-run");
  const isAll = (path: string) =>
    /^(:\/|:\(top\))?[.*]?$/.test(path.replaceAll(STAR, "*").replace(/^\.\//, "")) ||
    [root, call.cwd].includes(resolve("/", call.locate(path)));
  const all = options.operands.some((path) => path !== "" && isAll(path)) && !options.has("-p --patch --ours --theirs");
  const discards = {
    reset: hasLong(call.args, "--hard"),
    checkout: all || (forced && options.beforeDashes === undefined),
    switch: forced || options.has("--discard-changes"),
    restore: all && (options.has("-W --worktree") || !options.has("-S --staged")),
    rm: all && forced && !dry && !options.has("--cached"),
    "checkout-index": forced && options.has("-a --all"),
    "read-tree": options.has("--reset") && options.has("-u"),
  };
  if (Object.entries(discards).some(([name, does]) => does && name === verb)) return "discards all uncommitted changes";
  if (verb === "clean" && forced && !dry) return "deletes untracked files";
  if (verb === "stash" && options.operands[0] === "clear") return "drops every stash";
  const plus = options.operands.some((refspec) => refspec.startsWith("+"));
  if (verb === "push" && !dry && (forced || plus || options.has("--mirror")))
    return "overwrites the remote's history without a lease";
  return undefined;
}

/** Discarding a folder loses work that nobody has named, just as discarding everything does. */
function recordFolderLoss(verb: string, call: Invocation, { operands, beforeDashes, has }: Options): void {
  const loses = (folder: string, path: string, unlessBranch?: string) =>
    call.does({
      kind: "forbidden",
      rule: "git",
      what: `discards the uncommitted work in ${display(folder)}`,
      path,
      unlessBranch,
    });
  const forced = has("-f --force") && !has("-n --dry-run --cached");
  const [first, second = "every submodule"] = operands;
  if (forced && isAmong(`${verb}:${first}`, "worktree:remove submodule:deinit"))
    loses(second, second.startsWith("/") ? second : call.cwd);

  const restores = verb === "restore" && (has("-W --worktree") || !has("-S --staged"));
  const discards = restores || (verb === "checkout" && !has("-b -B --orphan --detach")) || (verb === "rm" && forced);
  if (!discards || has("-p --patch --ours --theirs")) return;
  const mayBeRevision = verb === "checkout" && beforeDashes === undefined;
  // For a path that is not there yet, its spelling decides.
  const isWholeFolder = (path: string) =>
    entryAt(call.locate(path))
      ? isFolder(call.locate(path))
      : /\/\**$/.test(display(path)) || (!mayBeRevision && /(^|\/)[a-z][a-z_-]*$/.test(path));
  const folder = operands.slice(verb === "checkout" ? beforeDashes : 0).find((path) => path && isWholeFolder(path));
  if (folder) loses(folder, call.cwd, mayBeRevision && operands.length === 1 ? folder : undefined);
}

function recordFiles(verb: string, call: Invocation, options: Options, root: string): void {
  const { operands } = options;
  // A secret that is added counts as tracked, and the next push publishes it.
  if (verb === "add" && !options.has("-n --dry-run"))
    call.reads(operands.filter((path) => isExact(path) && options.has("-f --force")));
  if (isAmong(verb, "diff grep") && options.has("--no-index"))
    call.reads(operands.slice(verb === "grep" && !options.has("-e") ? 1 : 0));
  if (isAmong(verb, "show cat-file"))
    call.reads(
      operands.filter((name) => name.includes(":")).map((name) => `${root}/${name.slice(name.lastIndexOf(":") + 1)}`),
    );
  if (isAmong(verb, "commit tag")) call.reads(options.values("-F --file"));
  const made = verb === "clone" ? (operands[1] ?? SOME) : verb === "init" ? (operands[0] ?? SOME) : undefined;
  call.touches([made]);
  if (made) call.makesFolder(made);
}

function outputOf(verb: string, options: Options, root: string): string {
  if (verb === "rev-parse") {
    if (options.has("--show-toplevel")) return `${root}\n`;
    if (options.has("--git-dir --git-common-dir --absolute-git-dir")) return `${root}/.git\n`;
    return options.has("--short") || options.operands[0] === "HEAD" ? `${SOME}\n` : UNKNOWN;
  }
  if (verb === "ls-files")
    return options.operands.length > 0 || options.has("-o --others -d --deleted -m -i") ? `${SOME}\n` : `${STAR}\n`;
  return options.has("--name-only") || (verb === "grep" && options.has("-l")) ? `${SOME}\n` : UNKNOWN;
}

export const GIT: Programs = { git };
