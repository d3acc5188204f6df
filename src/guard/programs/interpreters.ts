// Code on a command line, in a language that the guard does not parse. It looks only for a well-known call that is
// given a literal: `open(".env")`, `shutil.rmtree("/")`, `os.system("…")`.
import { withHome } from "../../config/paths.ts";
import { UNKNOWN } from "../symbols.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";
import { recordScript } from "./publishers.ts";
import { environmentOf, recordSetupScript } from "./python.ts";

/** A string literal, and the call whose first argument it is. Strings match whole, so their text is never code. */
const LITERAL =
  /(?:\b(\w{1,40})[( ]\s{0,20}(?:\w{1,8}, ?)?(?:((?:os\.path\.)?expanduser\(|(?:\w+\.)?(?:homedir\(\)|home\(\)|env\.HOME) ?[+/] ?))?)?("""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)/g;

/** A read of a computed path, such as `open(name)`. In a short program, any string may then be that path. */
const COMPUTED_READ =
  /\b(open|readFile(Sync)?|File\.read|file_get_contents)\((?!")|\w\.read_(text|bytes)\(|\/ ?""\)\.read/;
const SHORT = 400;

/** The code before a string that may become a path: an assignment, a list, or a join with a folder. */
const BEFORE_A_NAME =
  /(?:[^=!]=|[/+]|\b(?:join|resolve|expanduser)\((?:[^()]|\(\))*|(?:\bin|\bof|=) ?[[(][^()[\]]*)\s*$/;

function scan(call: Invocation, source: string): void {
  const home = call.variable("HOME") ?? UNKNOWN;
  const code = source.replace(/^[ \t]*(#|\/\/).*/gm, "");
  const readsComputedPath = COMPUTED_READ.test(
    code.replace(LITERAL, (whole, _name, _home, literal: string) => `${whole.slice(0, -literal.length)}""`),
  );
  for (const match of code.matchAll(LITERAL)) {
    const [whole, name = "", fromHome, literal = ""] = match;
    const text = literal.slice(1, -1).replace(/^< ?/, "");
    const path = fromHome ? `${home}/${text.replace(/^~/, "")}` : text;
    const after = code.slice(match.index + whole.length, match.index + whole.length + 60);
    if (
      /^(rmtree|rm_rf?|remove_tree|rimraf)$/.test(name) ||
      (/^(rm|rmdir|remove)(Sync)?$/.test(name) && /^[^)]*recursive/.test(after))
    ) {
      call.deletes([path]);
    } else if (/^(system|popen|exec|execSync|shell_exec|getoutput)$/.test(name) || /^, ?shell=True/.test(after)) {
      call.interprets(text);
    } else if (/^(writeFile|appendFile|writeTextFile|file_put_contents|createWriteStream)/.test(name)) {
      call.writes([path]);
    } else if (/^(open|fopen|Path|file)$/.test(name)) {
      if (/^\)?(, ?(mode=)?["'][wax]|\)\.write)/.test(after)) call.writes([path]);
      else if (name !== "Path" || /^\)?\)(\.expanduser\(\))?\.(read|open)/.test(after))
        call.reads([withHome(path, home)]);
    } else if (/^(read(File|TextFile|lines|$)|file_get_contents|createReadStream|foreach|dotenv_values)/.test(name)) {
      call.reads([path]);
    } else if (readsComputedPath && code.length <= SHORT && /^\S+$/.test(path)) {
      const before = code.slice(0, match.index + whole.length - literal.length);
      if (BEFORE_A_NAME.test(before) && !after.startsWith(" in ")) call.reads([withHome(path, home)]);
    }
  }
}

const interpreter =
  (codeOptions: string, valued = ""): Program =>
  (call) => {
    const args = call.args.map((arg) => (call.name === "node" && arg === "-pe" ? "-p" : arg));
    const options = readOptions(args, `${codeOptions} ${valued}`, true);
    const [module] = options.values("-m");
    if (module) {
      const venv = environmentOf(call);
      const argv = [module.replace(/^json\.tool$/, "cat"), ...args.slice(args.indexOf(module) + 1)];
      return call.runs(argv, { variables: venv ? [["VIRTUAL_ENV", venv]] : [] });
    }
    const [script = "-", ...scriptArgs] = options.operands;
    if (/(^|\/)setup\.py$/.test(script)) recordSetupScript(call, scriptArgs);
    if (!options.has(`${codeOptions} -c -l --check --test`)) recordScript(call, script, scriptArgs);
    const code = options.has(codeOptions)
      ? options.values(codeOptions).join("\n")
      : script === "-"
        ? call.stdin
        : call.content(script);
    scan(call, code ?? "");
    if (!options.has(codeOptions)) return;
    // `perl -pi -e` edits the files that follow, and `perl -ne` reads them.
    if (options.has("-i")) call.writes(options.operands);
    else if (isAmong(call.name, "perl ruby") || /open|read|input/.test(code ?? "")) call.reads(options.operands);
  };

export const javascript = interpreter("-e -p --eval --print", "-r --require --import --env-file");

export const INTERPRETERS: Programs = {
  "python pypy": interpreter("-c", "-m -W -X"),
  "node nodejs tsx ts-node": javascript,
  "perl ruby": interpreter("-e -E", "-I -M -r"),
  php: interpreter("-r"),
};
