import { narrate } from "./output.ts";

/** What a shell reports for a program that Ctrl-C ended. */
const INTERRUPTED = 130;

export function exitInterrupted(message: string): never {
  narrate.log(message);
  process.exit(INTERRUPTED);
}

/**
 * Ctrl-Z inside a transaction would keep the database locked for every epic. Transactions are synchronous and signal
 * handlers run between turns of the event loop, so suspending from a handler is safe.
 */
export function suspendBetweenTransactions(): void {
  process.once("SIGTSTP", () => {
    // With no handler left, this stops the process here, until its shell lets it go on.
    process.kill(process.pid, "SIGTSTP");
    suspendBetweenTransactions();
  });
}
