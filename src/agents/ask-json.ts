import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { availabilityOf, describeProviderError, needsPerson } from "../providers/availability.ts";
import { isProviderError } from "../providers/classify-error.ts";
import { missingKey } from "../providers/keys.ts";
import { countQuota } from "../providers/quota.ts";
import { overdrawn, type UsageTags } from "../providers/usage.ts";
import { type Db, transaction } from "../store/database.ts";
import { explain } from "../system/errors.ts";
import { objectWith } from "./extract-json.ts";
import { type AgentTurn, runAgentTurn } from "./run-agent.ts";

/** How to read a model's JSON answer. `read` throws an error that tells the model what is wrong. */
export type Form<Value> = { field: string; schema: object; read(answer: unknown): Value };

export type Question<Value> = Omit<AgentTurn, "provider" | "session" | "schema" | "access"> & {
  access: "read" | "none";
  form: Form<Value>;
};

export type Answer<Value> =
  | { kind: "answered"; value: Value }
  /** `until` is when it may work again, if time alone can do that. */
  | { kind: "unavailable"; reason: string; until: number | undefined }
  | { kind: "unreadable"; reason: string };

export const askAgain = (problem: string) =>
  `That answer could not be used: ${problem}\nGive the whole answer again, as one JSON object in the shape that was asked for.`;

/** Why the provider takes no new prompt now; if it does take one, that prompt is counted. */
export function admitPrompt(db: Db, provider: Provider, account: Pick<UsageTags, "epicId">): Answer<never> | undefined {
  const lacking = missingKey(provider);
  if (lacking) return { kind: "unavailable", reason: lacking, until: undefined };
  return transaction(db, () => {
    const refusal = unaffordable(db, account) ?? unavailable(db, provider);
    if (!refusal) countQuota(db, provider, { prompts: 1 });
    return refusal;
  });
}

/** It is told as a wait, so that nothing fails for it. The scheduler pauses an epic that waits with its budget spent. */
function unaffordable(db: Db, account: Pick<UsageTags, "epicId">): Answer<never> | undefined {
  const reason = overdrawn(db, account);
  return reason ? { kind: "unavailable", reason, until: Date.now() } : undefined;
}

function unavailable(db: Db, provider: Provider): Answer<never> | undefined {
  const { fault } = availabilityOf(db, provider);
  if (!fault) return undefined;
  const until = needsPerson(fault.kind) ? undefined : fault.until;
  return { kind: "unavailable", reason: describeProviderError(provider.name, fault), until };
}

/** Asks one provider for a JSON answer, in a run that cannot write. An answer that is off is asked for once more. */
export async function ask<Value>(db: Db, config: Config, provider: Provider, question: Question<Value>) {
  const { form } = question;
  let id = crypto.randomUUID();
  const retries = { crashed: 2, stalled: 1 };
  const turn = async (prompt: string, resume: boolean): Promise<Answer<Value>> => {
    const refusal = admitPrompt(db, provider, question.account);
    if (refusal) return refusal;
    const session = { id, resume };
    const outcome = await runAgentTurn(db, config, { ...question, provider, prompt, session, schema: form.schema });
    // A process that died or froze says nothing of its provider. It may have left no conversation to resume.
    if ((outcome.kind === "crashed" || outcome.kind === "stalled") && retries[outcome.kind]-- > 0) {
      id = crypto.randomUUID();
      return turn(question.prompt, false);
    }
    if (outcome.kind === "finished") {
      try {
        return { kind: "answered", value: form.read(outcome.structured ?? objectWith(form.field, outcome.text)) };
      } catch (error) {
        return { kind: "unreadable", reason: explain(error) };
      }
    }
    const reason = `${provider.name}: ${"reason" in outcome ? outcome.reason : `the run ${outcome.kind}`}`;
    const known = isProviderError(outcome) ? unavailable(db, provider) : unaffordable(db, question.account);
    return known ?? { kind: "unavailable", reason, until: undefined };
  };

  const first = await turn(question.prompt, false);
  return first.kind === "unreadable" ? turn(askAgain(first.reason), true) : first;
}
