// The scripted model: a loopback server that speaks the Messages API, the Responses API and chat completions.
//
// A script is a function from a request to a reply:
//   { text }  { tool, input }  { calls: [{ tool, input }] }  {}  { status, error, headers }  { hang: true }
// and any reply may add `usage`, `thinking`, `headers`, `stop_reason` or `stream` ("pings" or "breaks").

import { bedrockStream } from "./bedrock.ts";
import { asMessagesRequest, respondToCodex } from "./responses.ts";

export const say = (text) => ({ text });
export const use = (tool, input) => ({ tool, input });
export const bash = (command) => use("Bash", { command });
/** An agent's hand-in. `fields` may give another `status`, a `commit_subject` or a `commit_body`. */
export const handIn = (summary = "Done.", fields = {}) =>
  use("StructuredOutput", { status: "done", summary, ...fields });
/** One reply with several tool calls. */
export const together = (...calls) => ({ calls });
/** A reply with no content at all. */
export const nothing = () => ({});
/** The reply, ended for another reason than its content implies: "max_tokens", "refusal", "tool_use". */
export const stoppedBy = (stop_reason, reply = nothing()) => ({ ...reply, stop_reason });
/** A stream that opens, and then carries only keep-alive pings. */
export const onlyPings = () => ({ stream: "pings" });
/** A stream that ends in the middle of the reply's first block. */
export const brokenOff = (reply = say("I will now")) => ({ ...reply, stream: "breaks" });
export const refuse = (status, error, headers = {}) => ({ status, error, headers });

/**
 * A script that gives these replies in turn after each prompt. Each may be a function. After the last, it repeats
 * the prose that it ended in, if any; otherwise an agent hands in, and any other says "Done.".
 */
export const inTurn =
  (...replies) =>
  (request) => {
    const reply = replies[request.step] ?? ending(request);
    return typeof reply === "function" ? reply(request) : reply;
  };

function ending({ body, step, mayHandIn }) {
  const last = blocksOf(body.messages?.findLast(({ role }) => role === "assistant")?.content).at(-1);
  if (step > 0 && last?.type === "text") return say(last.text);
  return mayHandIn ? handIn() : say("Done.");
}

/** How Claude Code and Hekate ask for the answer after a turn that ended without one. */
const REMINDER = /^(\[structured-output-enforce\]|\[Your previous response had no|Your task is not handed in)/;

const blocksOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const textOf = (content) =>
  blocksOf(content)
    .map((block) => block.text ?? (block.type === "tool_result" ? textOf(block.content) : ""))
    .join("\n");

/** A prompt is what a person, or Hekate, typed: not a tool's result, and not a reminder of any kind. */
const typedText = (message) =>
  blocksOf(message.content)
    .filter((block) => message.role === "user" && block.type === "text")
    .map((block) => block.text)
    .filter(
      (text) =>
        !text.trimStart().startsWith("<system-reminder>") && text.trim() !== "Tool loaded." && !REMINDER.test(text),
    )
    .join("\n");

function describe(path, headers, body) {
  const messages = body.messages ?? [];
  const lastPrompt = messages.findLastIndex(typedText);
  const results = messages.flatMap(({ content }) => blocksOf(content).filter(({ type }) => type === "tool_result"));
  return {
    path,
    headers,
    body,
    at: performance.now(),
    model: body.model,
    tools: (body.tools ?? []).map((tool) => tool.name),
    mayHandIn: (body.tools ?? []).some((tool) => tool.input_schema?.properties?.commit_body),
    /** Every prompt of the conversation, oldest first. */
    prompts: messages.map(typedText).filter(Boolean),
    /** How many replies the model has given since the last prompt. */
    step: messages.slice(lastPrompt + 1).filter(({ role }) => role === "assistant").length,
    lastResult: textOf(results.at(-1)?.content),
    /** All that the model was shown. */
    text: [textOf(body.system), ...messages.map(({ content }) => textOf(content))].join("\n"),
  };
}

function message(request, reply) {
  const calls = reply.calls ?? (reply.tool ? [reply] : []);
  const content = [
    ...(reply.thinking ? [{ type: "thinking", thinking: reply.thinking, signature: "scripted" }] : []),
    ...(reply.text === undefined ? [] : [{ type: "text", text: reply.text }]),
    ...calls.map(({ tool, input }) => ({
      type: "tool_use",
      id: `toolu_${crypto.randomUUID().slice(-12)}`,
      name: tool,
      input,
    })),
  ];
  return {
    id: `msg_${crypto.randomUUID().slice(-12)}`,
    type: "message",
    role: "assistant",
    model: request.model,
    content,
    stop_reason: reply.stop_reason ?? (calls.length > 0 ? "tool_use" : "end_turn"),
    usage: { input_tokens: 1000, output_tokens: 100, ...reply.usage },
  };
}

function streamEvents({ content, stop_reason, usage, ...rest }) {
  const parts = (block) => {
    if (block.type === "text") return [{ ...block, text: "" }, [{ type: "text_delta", text: block.text }]];
    if (block.type === "tool_use") {
      return [{ ...block, input: {} }, [{ type: "input_json_delta", partial_json: JSON.stringify(block.input) }]];
    }
    const deltas = [
      { type: "thinking_delta", thinking: block.thinking },
      { type: "signature_delta", signature: block.signature },
    ];
    return [{ type: "thinking", thinking: "" }, deltas];
  };
  const events = [
    { type: "message_start", message: { ...rest, content: [], usage: { ...usage, output_tokens: 1 } } },
    ...content.flatMap((block, index) => {
      const [empty, deltas] = parts(block);
      return [
        { type: "content_block_start", index, content_block: empty },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ];
  return events.map(serverSentEvent);
}

const serverSentEvent = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

function pingsAfter(opening) {
  return new ReadableStream({
    start: (stream) => stream.enqueue(opening),
    async pull(stream) {
      await Bun.sleep(100);
      stream.enqueue(serverSentEvent({ type: "ping" }));
    },
  });
}

function streamed(request, reply) {
  const events = streamEvents(message(request, reply));
  if (reply.stream === "pings") return pingsAfter(events[0]);
  return (reply.stream === "breaks" ? events.slice(0, 3) : events).join("");
}

function respond(request, reply) {
  const headers = reply.headers ?? {};
  if (reply.status) {
    const error = typeof reply.error === "string" ? { type: "api_error", message: reply.error } : reply.error;
    return Response.json({ type: "error", error }, { status: reply.status, headers });
  }
  if (request.path.endsWith("/responses")) return respondToCodex(request, reply);
  if (request.path.endsWith("/chat/completions")) {
    const choice = { index: 0, finish_reason: "stop", message: { role: "assistant", content: reply.text } };
    return Response.json({ choices: [choice], usage: { prompt_tokens: 1000, completion_tokens: 100 } }, { headers });
  }
  if (request.path.endsWith("/invoke-with-response-stream"))
    return bedrockStream(streamEvents(message(request, reply)));
  if (!request.body.stream) return Response.json(message(request, reply), { headers });
  return new Response(streamed(request, reply), {
    headers: { "content-type": "text/event-stream", ...headers },
  });
}

export function startModel(script = inTurn()) {
  const model = {
    script,
    /** Each request for a completion, in order. */
    requests: [],
    /** Every other request, such as a token count. */
    others: [],
    url: "",
    stop: () => server.stop(true),
    [Symbol.asyncDispose]: async () => void model.stop(),
  };
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(incoming) {
      const path = new URL(incoming.url).pathname;
      const body = await incoming.json().catch(() => ({}));
      const request = describe(path, Object.fromEntries(incoming.headers), body.input ? asMessagesRequest(body) : body);
      if (
        !/\/(messages|responses|chat\/completions|invoke(-with-response-stream)?)$|:(streamR|r)awPredict$/.test(path)
      ) {
        model.others.push(request);
        return path.endsWith("/count_tokens")
          ? Response.json({ input_tokens: 1000 })
          : new Response(null, { status: 404 });
      }
      model.requests.push(request);
      const reply = await model.script(request);
      if (reply.hang) await new Promise((gone) => incoming.signal.addEventListener("abort", gone));
      return reply.hang ? new Response(null, { status: 499 }) : respond(request, reply);
    },
  });
  model.url = `http://127.0.0.1:${server.port}`;
  return model;
}
