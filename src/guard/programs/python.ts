// Python's installers write into the environment that runs them, which is the user's own unless another is chosen.
import { dirname } from "node:path";
import { SOME } from "../symbols.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";

/** The environment of a program that is named by its path, as in `.venv/bin/python`. */
export const environmentOf = (call: Invocation, program = call.path) =>
  program.includes("/") ? call.locate(dirname(dirname(program))) : undefined;

function activeEnvironment(call: Invocation): string | undefined {
  const firstOnPath = /^([^:]*env[^:/]*)\/bin:/.exec(call.variable("PATH") ?? "")?.[1];
  return environmentOf(call) ?? firstOnPath ?? call.variable("VIRTUAL_ENV");
}

function installsInto(call: Invocation, folder: string | undefined): void {
  const remedy =
    "Use an environment in your worktree, named in each command: `python3 -m venv .venv`, then `.venv/bin/pip install …`.";
  if (folder) call.touches([`${folder}/${SOME}`]);
  else call.does({ kind: "forbidden", rule: "outside", what: "changes the user's own Python", remedy });
}

const TARGET = "-t --target --prefix --root";

/** pip, and `uv pip`, which uses `.venv` where no environment is active. */
export const pip: Program = (call) => {
  const options = readOptions(call.args, `${TARGET} -p --python -r -c -e -i --index-url --cache-dir --proxy`);
  if (!isAmong(options.operands[0], "install uninstall sync") || options.has("--dry-run --help -h")) return;
  const [python = ""] = options.values("-p --python");
  const chosen = python.includes("/bin/") ? environmentOf(call, python) : /env|\//.test(python) ? python : undefined;
  const active = call.name === "uv" ? (call.variable("VIRTUAL_ENV") ?? ".venv") : activeEnvironment(call);
  const [target = options.has("--user --system") ? undefined : (chosen ?? active)] = options.values(TARGET);
  installsInto(call, target);
};

/** `python setup.py …`, where `args` follow the script. */
export function recordSetupScript(call: Invocation, args: string[]): void {
  if (args.some((arg) => isAmong(arg, "install develop"))) pip({ ...call, args: ["install", ...args] });
}

const conda: Program = (call) => {
  const valued = "-n -p --name --prefix";
  const options = readOptions(call.args, valued);
  const [prefix] = options.values("-p --prefix");
  if (call.args[0] === "run") {
    const own = readOptions(call.args.slice(1), valued, true);
    return call.runs(own.operands, { variables: [["VIRTUAL_ENV", own.values("-p --prefix")[0] ?? ""]] });
  }
  const changes = /^(env )?(install|update|upgrade|remove|uninstall)( |$)/.test(options.operands.join(" "));
  if (changes && !options.has("--dry-run --help -h")) installsInto(call, prefix);
};

export const PYTHON: Programs = {
  pip,
  easy_install: (call) => pip({ ...call, args: ["install", ...call.args] }),
  "conda mamba micromamba": conda,
};
