// A simulated provider's bill: a token is four bytes, and a prefix is cached where the request marks it.
import { listPriceOf } from "../../src/config/presets.ts";

type Block = { cache_control?: { ttl?: string } };
type Body = { model: string; tools?: Block[]; system?: string | Block[]; messages: { content: string | Block[] }[] };
export type Billed = { at: number; body: Body; reply: unknown };

const tokensIn = (value: unknown) => Buffer.byteLength(JSON.stringify(value)) / 4;

const blocksOf = (content: string | Block[] = []) =>
  typeof content === "string" ? [{ type: "text", text: content } as Block] : content;

/** Each prefix of the request, in the order in which the provider reads it. */
function prefixesOf({ model, tools = [], system, messages }: Body) {
  // The first system block names the client's build and the request, and the provider keeps it out of the prompt.
  const prompt = blocksOf(system).filter((block) => !JSON.stringify(block).includes("x-anthropic-billing-header"));
  let [hash, tokens] = [model, 0];
  return [...tools, ...prompt, ...messages.flatMap(({ content }) => blocksOf(content))].map(
    ({ cache_control, ...block }) => {
      hash = Bun.hash(hash + JSON.stringify(block)).toString();
      tokens += tokensIn(block);
      return { hash, tokens, mark: cache_control };
    },
  );
}

/** In USD at list prices. The cache starts empty, and a write can be read by every later request. */
export function billFor(requests: Billed[]): number {
  const cached = new Set<string>();
  let usd = 0;
  for (const { body, reply } of requests.toSorted((a, b) => a.at - b.at)) {
    const price = listPriceOf(body.model);
    if (!price) throw new Error(`${body.model} has no list price`);
    const prefixes = prefixesOf(body);
    const marked = prefixes.filter(({ mark }) => mark);
    const read = prefixes.findLast(({ hash }) => cached.has(hash))?.tokens ?? 0;
    const written = Math.max(0, (marked.at(-1)?.tokens ?? 0) - read);
    const plain = (prefixes.at(-1)?.tokens ?? 0) - read - written;
    const writeFactor = marked.at(-1)?.mark?.ttl === "1h" ? 2 : 1.25;
    usd += ((plain + written * writeFactor) * price.input + read * price.cached + tokensIn(reply) * price.output) / 1e6;
    for (const { hash } of marked) cached.add(hash);
  }
  return usd;
}
