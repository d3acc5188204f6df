// Programs that make, change, copy or pack files.
import { basename } from "node:path";
import { isFolder } from "../disk.ts";
import { isTemplate } from "../secret-files.ts";
import { SOME, STAR } from "../symbols.ts";
import type { Invocation, Program, Programs } from "./invocation.ts";
import { type Options, readOptions } from "./options.ts";

const isRemote = (path: string) => /^[^/]+:/.test(path);

const isBackupOf = (file: string, backup: string) =>
  backup.startsWith(file) &&
  basename(file).startsWith(".env") &&
  /^[._-](bak|backup|old|orig|save)/.test(backup.slice(file.length));

/** Records what a copy reads and writes, and returns its sources and its local target. */
function copy(call: Invocation, options: Options, folder?: string): { sources: string[]; targets: string[] } {
  const sources = [...options.operands];
  const target = folder ?? sources.pop();
  if (target === undefined) return { sources, targets: [] };
  const intoFolder =
    folder !== undefined || sources.length > 1 || target.endsWith("/") || isFolder(call.locate(target));
  for (const source of sources) {
    const destination = intoFolder ? `${target}/${basename(source.replace(/^[^/]+:/, ""))}` : target;
    // Moving .env to a backup is allowed, so moving it back must be too.
    const isBackup = isBackupOf(source, destination) || (call.name === "mv" && isBackupOf(destination, source));
    if (!isRemote(source) && !isBackup) call.reads([source]);
    if (!isRemote(target)) (isBackup || isTemplate(source) ? call.touches : call.writes)([destination]);
  }
  return { sources, targets: isRemote(target) ? [] : [target] };
}

const cp: Program = (call) => {
  const options = readOptions(call.args, "-t -S -m -o -g --target-directory --suffix --mode");
  if (call.name === "install" && options.has("-d")) return call.touches(options.operands);
  const { sources } = copy(call, options, options.values("-t --target-directory")[0]);
  if (call.name === "mv") call.touches(sources);
  return "";
};

const rsync: Program = (call) => {
  const valued = "-e -f --rsh --exclude --include --filter --exclude-from --files-from --chmod --port";
  const options = readOptions(call.args, valued);
  if (options.has("-n --dry-run --list-only") || options.operands.length < 2) return;
  const { sources, targets } = copy(call, options);
  if (options.has("--remove-source-files")) call.deletes(sources.filter((source) => !isRemote(source)));
  if (!call.args.some((arg) => /^--del(ete(-\w+)?)?$/.test(arg))) return;
  // Without a slash at its end, a source is mirrored into a folder of its own name.
  const mirrored = (source: string) => (/(\/|(^|\/)\.)$/.test(source) ? STAR : basename(source).replaceAll(STAR, SOME));
  call.deletes(targets.flatMap((target) => sources.map((source) => `${target}/${mirrored(source)}`)));
};

const tar: Program = (call) => {
  const args = call.args.map((arg, index) =>
    index === 0 && !arg.startsWith("-") ? `-${arg.replace(/f(.*)/, "$1f")}` : arg,
  );
  const options = readOptions(args, "-f -C -T -X --file --directory --exclude");
  const [folder = "."] = options.values("-C --directory");
  if (options.has("-x --extract")) return call.touches(options.has("-O --to-stdout") ? [] : [`${folder}/${SOME}`]);
  if (options.has("-t --list")) return;
  const members = options.operands.map((member) => (member.startsWith("/") ? member : `${folder}/${member}`));
  call.reads(members);
  call.writes(options.values("-f --file"));
  if (options.has("--remove-files")) call.deletes(members);
};

const toucher =
  (valued = "", skipped = 0): Program =>
  (call) =>
    call.touches(readOptions(call.args, valued).operands.slice(skipped));

export const WRITERS: Programs = {
  "cp mv install ditto": cp,
  scp: (call) => void copy(call, readOptions(call.args, "-i -P -o -F -J -l -c -S")),
  rsync,
  ln: (call) => {
    const [source = "", link = basename(source)] = readOptions(call.args).operands;
    call.touches([
      isFolder(call.locate(link)) && !/^-\w*[nT]/.test(call.args[0] ?? "") ? `${link}/${basename(source)}` : link,
    ]);
    // Under another name, a secret could be read before the guard can see the link.
    if (!basename(link).startsWith(".env")) call.reads([source]);
  },
  "tee sponge": (call) => {
    call.writes(readOptions(call.args).operands);
    return call.stdin;
  },
  dd: (call) => {
    const values = (key: string) => call.args.filter((arg) => arg.startsWith(key)).map((arg) => arg.slice(key.length));
    call.reads(values("if="));
    call.writes(values("of="));
  },
  truncate: (call) => call.writes(readOptions(call.args, "-s -r --size").operands),
  "vi vim nvim nano emacs ed ex micro hx pico sudoedit dos2unix unix2dos": (call) =>
    call.writes(readOptions(call.args, "-c -u").operands),
  sd: (call) => call.writes(readOptions(call.args).operands.slice(2)),
  patch: (call) => {
    const options = readOptions(call.args, "-p -i -d -o --directory --input");
    if (!options.has("--dry-run"))
      call.writes([options.operands[0] ?? `${options.values("-d --directory")[0] ?? "."}/${SOME}`]);
  },
  mkdir: (call) => {
    const { operands } = readOptions(call.args, "-m --mode");
    call.touches(operands);
    for (const folder of operands) call.makesFolder(folder);
  },
  "touch mkfifo": toucher("-r -d -t -m"),
  "chmod chown chgrp": (call) =>
    toucher("", 1)({ ...call, args: call.args.map((arg) => arg.replace(/^-(?=[rwx]+$)/, "a-")) }),
  "tar bsdtar": tar,
  "zip 7z 7za": (call) => {
    const end = call.args.indexOf("-x");
    const args = call.args.slice(call.name === "zip" ? 0 : 1, end < 0 ? undefined : end);
    const [archive, ...members] = readOptions(args).operands;
    if (call.name === "zip" || call.args[0] === "a") call.writes([archive]);
    call.reads(members);
  },
  unzip: (call) => {
    const options = readOptions(call.args, "-d");
    if (!options.has("-l -p -t")) call.touches([`${options.values("-d")[0] ?? "."}/${SOME}`]);
  },
  "gzip bzip2 xz zstd gunzip": (call) => {
    const options = readOptions(call.args);
    (options.has("-c --stdout -l -t") ? call.reads : call.writes)(options.operands);
  },
  "prettier eslint biome ruff black gofmt rustfmt": (call) => {
    const options = readOptions(call.args, "-c --config --ignore-path");
    if (options.has("--write -w --fix")) call.touches(options.operands);
  },
};
