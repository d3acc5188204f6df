// A desktop notification, where the machine has a way to show one.
import { environment } from "../system/environment.ts";

/** A model wrote some of the text, so it is an argument, and never part of the script. */
const APPLE_SCRIPT = ["on run argv", 'display notification (item 1 of argv) with title "Hekate"', "end run"];

const NOTIFIERS: Record<string, string[]> = {
  osascript: [...APPLE_SCRIPT.flatMap((line) => ["-e", line]), "--"],
  "notify-send": ["--app-name=Hekate", "--", "Hekate"],
};

/** The command that shows its last argument, which the caller adds. */
export function desktopNotifier(): string[] | undefined {
  const found = Object.entries(NOTIFIERS).find(([program]) => Bun.which(program, { PATH: environment().searchPath }));
  return found?.flat();
}
