import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { labelOf } from "../config/providers.ts";
import { availabilityOf, describeProviderError, needsPerson } from "../providers/availability.ts";
import { isProviderError } from "../providers/classify-error.ts";
import { missingKey } from "../providers/keys.ts";
import { modelOutages } from "../providers/model-outages.ts";
import { countQuota } from "../providers/quota.ts";
import { budgetReached, type UsageTags } from "../providers/usage.ts";
import { type Db, transaction } from "../store/database.ts";
import { explain } from "../system/errors.ts";
import { objectWith } from "./extract-json.ts";
import { type AgentTurn, runAgentTurn } from "./run-agent.ts";
import { runtimeOf } from "./runtime.ts";

/** How to read a model's JSON answer. `read` throws an error that tells the model what is wrong. */
export type Form<Value> = {
  field: string | string[];
  schema: object;
  read(answer: unknown): Value;
  /** What an answer with no JSON in it means, if anything. */
  readProse?(text: string): Value | undefined;
};

export function readAnswerText<Value>(form: Form<Value>, text: string): Value {
  return (text.includes("{") ? undefined : form.readProse?.(text)) ?? form.read(objectWith(form.field, text));
}

export type Question<Value> = Omit<AgentTurn, "provider" | "session" | "schema" | "access"> & {
  access: "read" | "none";
  form: Form<Value>;
};

export type Answer<Value> =
  | { kind: "answered"; value: Value }
  /** `until` is when to try again. It is undefined if waiting will not help. */
  | { kind: "unavailable"; reason: string; until: number | undefined }
  | { kind: "unreadable"; reason: string };

export const askAgain = (problem: string) =>
  `That answer could not be used: ${problem}\nGive the whole answer again, as one JSON object in the shape that was asked for.`;

/** Counts one prompt against the provider's quota, or returns the reason why it cannot be sent now. */
export function admitPrompt(db: Db, provider: Provider, account: Pick<UsageTags, "epicId">): Answer<never> | undefined {
  const missing = missingKey(provider);
  if (missing) return { kind: "unavailable", reason: missing, until: undefined };
  return transaction(db, () => {
    const refusal = budgetSpent(db, account) ?? providerDown(db, provider);
    if (!refusal) countQuota(db, provider, { prompts: 1 });
    return refusal;
  });
}

/** A spent budget is reported as a wait and not as a failure. The scheduler then pauses the epic. */
function budgetSpent(db: Db, account: Pick<UsageTags, "epicId">): Answer<never> | undefined {
  const reason = budgetReached(db, account.epicId);
  return reason ? { kind: "unavailable", reason, until: Date.now() } : undefined;
}

function providerDown(db: Db, provider: Provider): Answer<never> | undefined {
  const { error } = availabilityOf(db, provider);
  const outage = modelOutages(db, provider).find(({ model }) => model === provider.model);
  if (!error)
    return (
      outage && { kind: "unavailable", reason: `${labelOf(provider)} is out (${outage.reason})`, until: outage.until }
    );
  const until = needsPerson(error.kind) ? undefined : error.until;
  return { kind: "unavailable", reason: describeProviderError(provider.name, error), until };
}

/** Asks one provider for a JSON answer, in a run that cannot write. After an unreadable answer it asks once more. */
export async function ask<Value>(db: Db, config: Config, provider: Provider, question: Question<Value>) {
  const { form } = question;
  const runtime = runtimeOf(provider);
  let id = crypto.randomUUID();
  const retries = { crashed: 2, stalled: 1 };
  const turn = async (prompt: string, resume: boolean): Promise<Answer<Value>> => {
    const refusal = admitPrompt(db, provider, question.account);
    if (refusal) return refusal;
    const session = { id, resume };
    const outcome = await runAgentTurn(db, config, { ...question, provider, prompt, session, schema: form.schema });
    // A crash or a stall is not the provider's fault. Start a new conversation, since there may be none to resume.
    if ((outcome.kind === "crashed" || outcome.kind === "stalled") && retries[outcome.kind]-- > 0) {
      runtime.forget(id);
      id = crypto.randomUUID();
      return turn(question.prompt, false);
    }
    if (outcome.kind === "finished") {
      try {
        return {
          kind: "answered",
          value: outcome.structured ? form.read(outcome.structured) : readAnswerText(form, outcome.text),
        };
      } catch (error) {
        return { kind: "unreadable", reason: explain(error) };
      }
    }
    const reason = `${provider.name}: ${"reason" in outcome ? outcome.reason : `the run ${outcome.kind}`}`;
    const known = isProviderError(outcome) ? providerDown(db, provider) : budgetSpent(db, question.account);
    return known ?? { kind: "unavailable", reason, until: undefined };
  };

  try {
    const first = await turn(question.prompt, false);
    return first.kind === "unreadable" ? await turn(askAgain(first.reason), true) : first;
  } finally {
    runtime.forget(id);
  }
}
