import { isCorruptionError } from "../store/corruption.ts";
import type { Command } from "./command.ts";
import { narrate } from "./output.ts";
import { parse } from "./parse.ts";

/** Damage can show at any query. The database is then set aside, the user is told, and the command runs afresh. */
export function survivingDamage(command: Command): Command {
  return {
    ...command,
    async invoke(name, words) {
      try {
        return await command.invoke(name, words);
      } catch (error) {
        if (!isCorruptionError(error) || parse(name, words, command.args)["dry-run"]) throw error;
        const account = await (await import("../recovery/corrupt-database.ts")).recoverFromCorruptDatabase();
        if (account) narrate.warn(account);
        return command.invoke(name, words);
      }
    },
  };
}
