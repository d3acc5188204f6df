// Package managers: they run other programs, and install into a folder.
import { SOME } from "../symbols.ts";
import { javascript } from "./interpreters.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";
import { pip } from "./python.ts";

const FOLDER = "--prefix -C --dir --cwd --directory";
const VALUED = `${FOLDER} -w --workspace --filter -F --package --with`;
const INSTALLING = "install i ci add remove rm uninstall update upgrade sync";

function installsGlobally(call: Invocation): void {
  const remedy = "Install it inside your worktree, or say in your last message that it is needed.";
  call.does({ kind: "forbidden", rule: "outside", what: "changes the software of the whole machine", remedy });
}

const npx: Program = (call) => {
  const options = readOptions(call.args, `${VALUED} -p -c --call`, true);
  const [script] = options.values("-c --call");
  return script ? call.interprets(script) : call.runs(options.operands);
};

const packager: Program = (call) => {
  const own = readOptions(call.args, VALUED, true);
  const [verb, ...rest] = own.operands;
  const all = readOptions(call.args, VALUED);
  const [folder = "."] = all.values(FOLDER);
  const isNode = isAmong(call.name, "npm pnpm yarn bun");
  if (isAmong(verb, isNode ? "exec x dlx" : "run exec")) {
    // Python's project managers run a command in the project's own environment.
    const variables: [string, string][] = isNode ? [] : [["VIRTUAL_ENV", call.locate(`${folder}/.venv`)]];
    return call.runs(["npx", ...rest], { cwd: own.values(FOLDER)[0], variables });
  }
  if (verb === "pip") return pip({ ...call, args: rest });
  // Alone, it points the machine's copy of the package at this folder.
  if (isNode && verb === "link" && (all.operands.length === 1 || all.has("-g --global"))) return installsGlobally(call);
  // As in `yarn global add` and `uv tool install`.
  if (isAmong(verb, "global tool") && isAmong(rest[0], `${INSTALLING} require`)) return installsGlobally(call);
  if (isAmong(verb, INSTALLING) && all.has("-g --global")) return installsGlobally(call);
  if (isAmong(verb, INSTALLING)) return call.touches([`${folder}/${SOME}`]);
  // Every package manager but npm runs a dependency's program by its bare name.
  if (isAmong(call.name, "pnpm yarn bun")) call.runs(own.operands, { cwd: own.values(FOLDER)[0] });
  if (isAmong(call.name, "bun deno")) return javascript(verb === "eval" ? { ...call, args: ["-e", ...rest] } : call);
};

export const PACKAGERS: Programs = {
  "npx bunx pnpx uvx": npx,
  "npm pnpm yarn bun deno uv poetry pipenv pdm hatch rye pixi bundle composer": packager,
  "apt apt-get dnf yum apk brew snap pipx": (call) => {
    const [verb, ...rest] = readOptions(call.args).operands;
    if (isAmong(verb, `${INSTALLING} purge inject reinstall`)) installsGlobally(call);
    if (verb === "services") call.runs(["service", ...rest]);
    if (verb === "run") call.runs(["npx", ...call.args.slice(1)]);
  },
  cargo: (call) => {
    if (call.args[0] === "install" && !readOptions(call.args).has("--root --list --help")) installsGlobally(call);
  },
};
