import { narrate } from "./output.ts";

/** What a shell reports for a program that Ctrl-C ended. */
const INTERRUPTED = 130;

export function exitInterrupted(lastWord: string): never {
  narrate.log(lastWord);
  process.exit(INTERRUPTED);
}

/**
 * Ctrl-Z in the middle of a transaction would keep the database locked against every epic. No transaction waits for
 * anything, so a handler, which runs only between turns of the event loop, never meets one.
 */
export function suspendBetweenSteps(): void {
  process.once("SIGTSTP", () => {
    // With no handler left, this stops the process here, until its shell lets it go on.
    process.kill(process.pid, "SIGTSTP");
    suspendBetweenSteps();
  });
}
