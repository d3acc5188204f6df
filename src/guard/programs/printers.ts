// Programs whose output can be known, and may become a path or a script.
import { basename, dirname, resolve } from "node:path";
import { isFolder } from "../disk.ts";
import { isGlob, isUnknown, LOADED, SOME, STAR, UNKNOWN } from "../symbols.ts";
import type { Invocation, Programs } from "./invocation.ts";
import { readOptions } from "./options.ts";

const unescaped = (text: string) => text.replace(/\\[n0]/g, "\n").replaceAll("\\t", "\t");
export const asLines = (items: string[]) => items.map((item) => `${item}\n`).join("");

function printed(call: Invocation, text: string): string {
  if (text.includes(LOADED)) call.reads(call.sourced);
  return text;
}

function formatted(format: string, values: string[]): string {
  const rest = values.toReversed();
  let text = "";
  for (let before = Infinity; rest.length < before && (rest.length > 0 || text === ""); ) {
    before = rest.length;
    text += unescaped(format).replace(/%%|%[-\d.]*[a-z]/g, (slot) => (slot === "%%" ? "%" : (rest.pop() ?? "")));
  }
  return text;
}

export const PRINTERS: Programs = {
  "echo print": (call) => {
    const start = call.args.findIndex((arg) => !/^-[neE]+$/.test(arg));
    const text = start < 0 ? "" : call.args.slice(start).join(" ");
    return printed(call, `${/^-n?e/.test(call.args[0] ?? "") ? unescaped(text) : text}\n`);
  },
  printf: (call) => {
    const [format = "", ...values] = call.args[0] === "--" ? call.args.slice(1) : call.args;
    return printed(call, formatted(format, values));
  },
  "true false : test [ sleep": () => "",
  pwd: (call) => `${call.cwd}\n`,
  "date whoami id hostname uname uuidgen seq nproc": () => `${SOME}\n`,
  mktemp: (call) => {
    const options = readOptions(call.args, "-p --suffix");
    const [template] = options.operands;
    const inTemp = template === undefined || options.has("-t --tmpdir");
    const [folder = inTemp ? call.variable("TMPDIR") || "/tmp" : undefined] = options.values("-p --tmpdir");
    const name = `${(template ?? "tmp.").replace(/X{3,}/, "")}${SOME}`;
    return `${folder === undefined ? name : `${folder}/${name}`}\n`;
  },
  dirname: ({ args }) => asLines(readOptions(args).operands.map((path) => (isUnknown(path) ? UNKNOWN : dirname(path)))),
  basename: ({ args }) => {
    const [path = "", suffix] = readOptions(args).operands;
    return `${basename(path, suffix)}\n`;
  },
  "realpath readlink": (call) => {
    const options = readOptions(call.args);
    if (call.name === "readlink" && !options.has("-f -e -m")) return UNKNOWN;
    return asLines(options.operands.map(call.locate).map((path) => (isUnknown(path) ? UNKNOWN : resolve(path))));
  },
  ls: (call) => {
    const options = readOptions(call.args, "-I --ignore");
    if (options.has("-l -R")) return UNKNOWN;
    const listed = (path: string) => (options.has("-d") || isGlob(path) || !isFolder(call.locate(path)) ? path : STAR);
    return asLines((options.operands.length > 0 ? options.operands : ["."]).map(listed));
  },
};
