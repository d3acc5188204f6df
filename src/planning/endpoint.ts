import * as v from "valibot";
import { type Answer, admitPrompt, askAgain, type Form, readAnswerText } from "../agents/ask-json.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { type Provider, resolveProvider } from "../config/providers.ts";
import { readKey } from "../providers/keys.ts";
import { startUsageRow, type UsageTags } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import { badInput, explain, HekateError, messageOf } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";

const amount = v.fallback(v.number(), 0);

const errorObjectSchema = v.pipe(
  v.object({ message: v.string() }),
  v.transform(({ message }) => message),
);
const choiceSchema = v.object({
  finish_reason: v.nullish(v.string()),
  message: v.nullish(v.object({ content: v.nullish(v.string()) })),
});
const completionSchema = v.object({
  error: v.nullish(v.union([v.string(), errorObjectSchema])),
  choices: v.optional(v.array(choiceSchema), []),
  usage: v.nullish(v.object({ prompt_tokens: amount, completion_tokens: amount })),
});

/**
 * The chat-completions endpoint of `[planner]`, if there is one. It counts as the provider at the same address, for
 * `[repos]` and for quota, and is otherwise named "planner".
 */
export function plannerEndpoint(config: Config): Provider | undefined {
  const { base_url, key_env, key_command, model, price } = config.planner;
  if (!base_url) return undefined;
  if (!model) throw badInput(`${paths.config()}: planner.base_url needs planner.model`, "add the model's name");
  const { origin } = new URL(base_url);
  const sameOrigin = [...config.providers, resolveProvider("openrouter")].find(
    ({ baseUrl }) => baseUrl && new URL(baseUrl).origin === origin,
  );
  const own = resolveProvider("planner", { base_url, key_env, key_command, model, price });
  return {
    ...own,
    name: sameOrigin?.name ?? own.name,
    quota: sameOrigin?.quota,
    dialect: sameOrigin?.dialect ?? own.dialect,
  };
}

type Question<Value> = { prompt: string; form: Form<Value>; account: UsageTags; timeoutMs: number };
type Message = { role: "user" | "assistant"; content: string };

/** Like `ask`, for an endpoint that cannot open the code. */
export async function askEndpoint<Value>(
  db: Db,
  endpoint: Provider,
  question: Question<Value>,
): Promise<Answer<Value>> {
  const { form } = question;
  const messages: Message[] = [{ role: "user", content: question.prompt }];
  for (;;) {
    const refusal = admitPrompt(db, endpoint, question.account);
    if (refusal) return refusal;
    let text: string;
    try {
      text = await complete(db, endpoint, question, messages);
    } catch (error) {
      return {
        kind: "unavailable",
        reason: `${endpoint.baseUrl}: ${redact(oneLine(messageOf(error), 300))}`,
        until: undefined,
      };
    }
    try {
      return { kind: "answered", value: readAnswerText(form, text) };
    } catch (error) {
      if (messages.length > 1) return { kind: "unreadable", reason: explain(error) };
      messages.push({ role: "assistant", content: text }, { role: "user", content: askAgain(explain(error)) });
    }
  }
}

async function complete(db: Db, endpoint: Provider, question: Question<unknown>, messages: Message[]): Promise<string> {
  const key = await readKey(endpoint);
  const post = (extra: object) =>
    fetch(`${endpoint.baseUrl}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model: endpoint.model, messages, ...extra }),
      // A redirect could send the repository's code, and perhaps the key, to another host.
      redirect: "error",
      signal: AbortSignal.timeout(question.timeoutMs),
    });
  let response = await post({
    response_format: { type: "json_schema", json_schema: { name: "plan", schema: question.form.schema } },
    ...(endpoint.dialect === "openrouter" && { provider: { require_parameters: true } }),
  });
  // Not every endpoint or model knows structured output, and the prompt asks for JSON anyway.
  if ([400, 404, 422].includes(response.status)) response = await post({});

  const body = await response.text();
  const parsed = v.safeParse(completionSchema, parseJson(body));
  if (!parsed.success) throw new HekateError(`it answered ${response.status}: ${body.slice(0, 300)}`);
  const { error, choices, usage } = parsed.output;
  const tokens = { input: usage?.prompt_tokens ?? 0, output: usage?.completion_tokens ?? 0, cached: 0, cacheWrite: 0 };
  startUsageRow(db, endpoint, question.account).add({ tokens, requests: 1 });
  // OpenRouter can report an error with the status 200.
  if (!response.ok || error || !choices[0] || choices[0].finish_reason === "error") {
    throw new HekateError(`it answered ${response.status}: ${error ?? "an error in place of a completion"}`);
  }
  return choices[0].message?.content ?? "";
}
