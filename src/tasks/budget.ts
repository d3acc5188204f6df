import { budgetReached } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import type { Epic } from "./epics.ts";

/** Why the epic may spend no more, if so. */
export function overBudget(db: Db, { id, budget }: Pick<Epic, "id" | "budget">): string | undefined {
  return budgetReached(db, id, budget);
}
