import { EPIC_TAG, environment } from "./environment.ts";
import { orUndefined } from "./errors.ts";
import { spawnDetached } from "./self.ts";

/** Keeps the machine from sleeping for as long as that process lives. Where nothing can, nothing happens. */
export function keepAwakeWhile(pid: number): void {
  const commands = [
    ["caffeinate", "-i", "-w", String(pid)],
    [
      "systemd-inhibit",
      "--what=idle:sleep",
      "--who=Hekate",
      "--why=An epic is running",
      "tail",
      `--pid=${pid}`,
      "-f",
      "/dev/null",
    ],
  ];
  const command = commands.find(([program = ""]) => Bun.which(program, { PATH: environment().searchPath }));
  if (command) orUndefined(() => spawnDetached(command, { [EPIC_TAG]: undefined }));
}
