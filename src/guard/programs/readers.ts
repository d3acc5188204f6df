// Programs that show what is in the files that they are given.
import { SOME, STAR, UNKNOWN } from "../symbols.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { readOptions } from "./options.ts";

/** What a program gets from its files, or else from its input. */
function inputOf(call: Invocation, files: string[]): string {
  return files.length === 0
    ? call.stdin
    : files.map((file) => (file === "-" ? call.stdin : (call.content(file) ?? UNKNOWN))).join("");
}

/** What is left of a list of paths when only some of its lines are kept. */
export const someLinesOf = (text: string) => text.replace(new RegExp(`(?<=^|/)${STAR}(?=/?$)`, "gm"), SOME);

const reader =
  (valued = "", output: (input: string) => string = () => UNKNOWN): Program =>
  (call) => {
    const options = readOptions(call.args, valued);
    call.reads(options.operands);
    call.writes(options.values("-o --output"));
    return output(inputOf(call, options.operands));
  };

/** A program whose first operand is a script, unless an option gave that. */
const scripted =
  (scriptOptions: string, valued: string, inPlace: string): Program =>
  (call) => {
    const options = readOptions(call.args.filter(Boolean), `${scriptOptions} ${valued}`);
    const files = options.operands.slice(options.has(scriptOptions) ? 0 : 1);
    const edits = options.has(inPlace) || options.values("-i").includes("inplace");
    (edits ? call.writes : call.reads)(files);
  };

/** BSD sed takes the suffix for its backups as a word of its own, as in `sed -i .bak`. No script looks like one. */
const sed: Program = (call) => {
  const isSuffix = (arg: string, index: number) =>
    /^-[a-zA-Z]*[iI]$/.test(call.args[index - 1] ?? "") && /^((?!\.env)[.~_][\w.~-]*|bak|backup|orig|old)$/.test(arg);
  const args = call.args.filter((arg, index) => !isSuffix(arg, index));
  scripted("-e -f --expression --file", "-l", "-i -I --in-place")({ ...call, args });
};

const jq: Program = (call) => {
  // These options take a name and then a value, or a file.
  const isPair = (index: number, shape: RegExp) => shape.test(call.args[index] ?? "");
  call.reads(call.args.filter((_, index) => isPair(index - 2, /^--(raw|slurp)file$/)));
  const args = call.args.filter(
    (_, index) => ![0, 1, 2].some((back) => isPair(index - back, /^--(arg|argjson|rawfile|slurpfile)$/)),
  );
  const rest = call.name === "yq" && /^e(val)?$/.test(args[0] ?? "") ? args.slice(1) : args;
  scripted("-f --from-file", "--indent -o -p", "-i --inplace")({ ...call, args: rest });
};

const openssl: Program = (call) => {
  const after = (option: string) => call.args.filter((_, index) => call.args[index - 1] === option);
  const output = after("-out");
  const harmless = call.args.some((arg) => /^(-pubout|-pubin|x509|req|dgst|verify)$/.test(arg));
  const silent = call.args.includes("-noout") && !call.args.includes("-text");
  if (!harmless && !silent && (output.length === 0 || /^(enc|base64)$/.test(call.args[0] ?? "")))
    call.reads(after("-in"));
  call.touches([...output, ...after("-keyout")]);
};

export const READERS: Programs = {
  "cat tac": reader("", (input) => input),
  "head tail": reader("-n -c --lines --bytes", someLinesOf),
  "sort uniq shuf": reader("-k -t -o -S -T --output", (input) => input),
  tr: ({ args, stdin }) => (args.every((arg) => /^(\\n|\\0+| )$/.test(arg)) ? stdin : UNKNOWN),
  "cut paste column join": reader("-d -f"),
  "base64 base32 basenc iconv": reader("-o --output"),
  "less more most bat batcat nl rev fold fmt pr expand unexpand strings xxd od hexdump hd uuencode look comm split":
    reader(),
  "zcat bzcat xzcat zless view pygmentize highlight glow ccat lolcat envsubst xclip xsel wl-copy pbcopy plutil":
    reader(),
  "diff sdiff diff3 colordiff vimdiff delta difft icdiff": (call) => {
    const options = readOptions(call.args, "-x --exclude -I");
    if (!options.has("-q --brief")) call.reads(options.operands);
  },
  cmp: (call) => {
    const options = readOptions(call.args);
    if (options.has("-b -l")) call.reads(options.operands);
  },
  gpg: (call) => {
    const exports = call.args.some((arg) => arg.startsWith("--export-secret"));
    const remedy = "Let gpg sign or decrypt with it, or ask the user.";
    if (exports) call.does({ kind: "forbidden", rule: "secrets", what: "exports a private key", remedy });
  },
  sed,
  "awk gawk mawk nawk": scripted("-f --file", "-F -v -i", "--in-place"),
  "jq yq gojq jaq": jq,
  openssl,
};
