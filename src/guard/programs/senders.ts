// Programs that send files elsewhere. A key used only to authenticate, as with `ssh -i`, is not sent.
import type { Program, Programs } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";

/** The file in `@file`, `field=@file;type=text/plain` and `field=<file`. */
const attached = (value: string) => /^(?:[\w[\]-]*=?@|[\w[\]-]+=<)([^;]+)/.exec(value)?.[1];

const CURL_DATA = "-d -F -H --data --data-binary --data-ascii --data-urlencode --json --form --header";

const curl: Program = (call) => {
  const options = readOptions(call.args, `${CURL_DATA} -T -o -X -u -A -e -w -E --upload-file --output --data-raw`);
  call.reads([...options.values(CURL_DATA).map(attached), ...options.values("-T --upload-file")]);
  call.reads(options.operands.map((url) => /^file:\/\/(.+)/.exec(url)?.[1]));
  call.writes(options.values("-o --output"));
};

const gh: Program = (call) => {
  const valued =
    "-F -f -d -t -b -n -R --body-file --notes-file --env-file --input --field --desc --title --body --notes";
  const options = readOptions(call.args, valued);
  const [group, verb, ...rest] = options.operands;
  if (isAmong(group, "gist release") && isAmong(verb, "create edit upload")) call.reads(rest);
  call.reads(options.values("-F --body-file --notes-file --input --field").map((value) => attached(value) ?? value));
  if (isAmong(group, "secret variable")) call.reads(options.values("-f --env-file"));
};

/** A program with a verb for copying, which takes sources and then a target. */
const copier: Program = (call) => {
  const { operands } = readOptions(call.args, "--exclude --include --profile -n -c");
  // The arguments after these verbs run in a container, on the container's files.
  if (operands.slice(0, 2).some((word) => isAmong(word, "run exec"))) return;
  const verb = operands.slice(0, 3).findIndex((word) => isAmong(word, "cp mv sync copy copyto rsync scp put"));
  if (verb >= 0) call.reads(operands.slice(verb + 1, -1).filter((source) => !source.includes(":")));
  if (verb >= 0) call.writes(operands.slice(-1).filter((target) => !target.includes(":")));
  call.reads(readOptions(call.args, "--body --file").values(isAmong(call.name, "aws az") ? "--body --file" : ""));
};

export const SENDERS: Programs = {
  curl,
  wget: (call) => {
    const options = readOptions(call.args, "-O -P --output-document --post-file --body-file");
    call.reads(options.values("--post-file --body-file"));
    call.writes(options.values("-O -P --output-document"));
  },
  "sftp ftp lftp": (call) => call.reads([...call.stdin.matchAll(/^m?put (?:-\w+ )?(\S+)/gm)].map(([, file]) => file)),
  "http https xh": (call) => call.reads(call.args.map(attached)),
  "gh glab": gh,
  "aws gsutil gcloud az rclone s3cmd mc kubectl docker podman": copier,
  "mail mailx mutt": (call) => call.reads(readOptions(call.args, "-a -A -s --attach").values("-a -A --attach")),
  "croc wormhole ffsend pastebinit gist": (call) => call.reads(readOptions(call.args).operands),
};
