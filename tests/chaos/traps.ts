// A `git` wrapper, first on the world's PATH, that pauses a chosen call, so that a fault can hit a window that
// lasts a millisecond. The real git does all the work.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../../src/system/files.ts";
import { writeFiles } from "../support/sandbox.ts";

const shim = (folder) => `#!/bin/sh
for trap in '${folder}'/armed/*; do
  [ -f "$trap" ] && read -r phase passes pattern < "$trap" || continue
  case "$*" in $pattern) ;; *) continue ;; esac
  CHAOS_TRAP='${folder}'/"\${trap##*/}"
  # Each matching call takes the next number, and the one after those that may pass is held.
  set -C
  turn=0
  until { true > "$CHAOS_TRAP.$turn"; } 2> /dev/null || [ $turn -gt $passes ]; do turn=$((turn + 1)); done
  [ $turn = $passes ] || continue
  export CHAOS_TRAP CHAOS_GIT=$$
  case $phase in
    before) '${folder}/hold' ;;
    after) '${Bun.which("git")}' "$@"; code=$?; '${folder}/hold'; exit $code ;;
    inside)
      for word; do
        shift
        [ "$word" = core.hooksPath=/dev/null ] && word=core.hooksPath='${folder}/hooks'
        set -- "$@" "$word"
      done
      set -- -c core.attributesFile='${folder}/attributes' -c "filter.chaos.smudge='${folder}/hold'; cat" "$@" ;;
  esac
  break
done
exec '${Bun.which("git")}' "$@"
`;

const HOLD = `#!/bin/sh
[ -e "$CHAOS_TRAP.free" ] || echo $CHAOS_GIT >| "$CHAOS_TRAP.held"
until [ -e "$CHAOS_TRAP.free" ]; do sleep 0.02; done
`;

/**
 * A trap holds a call whose arguments match a shell pattern: `before` git starts, `after` it has done its work, or
 * `inside` it, when it has locked a ref or is writing the files of a checkout.
 */
export function installTraps(world) {
  const folder = join(world.dir, "traps");
  writeFiles(world.bin, { git: shim(folder) });
  writeFiles(folder, {
    hold: HOLD,
    attributes: "* filter=chaos\n",
    "hooks/reference-transaction": `#!/bin/sh\ncat > /dev/null\n[ "$1" != prepared ] || '${folder}/hold'\n`,
  });

  return ({ phase, pattern, passes = 0 }) => {
    const name = `trap-${crypto.randomUUID()}`;
    writeFiles(folder, { [`armed/${name}`]: `${phase} ${passes} ${pattern}\n` });
    return {
      /** The pid of the git that is being held. */
      held: () => Number(readIfPresent(join(folder, `${name}.held`))) || undefined,
      release() {
        rmSync(join(folder, "armed", name), { force: true });
        writeFiles(folder, { [`${name}.free`]: "" });
      },
    };
  };
}
