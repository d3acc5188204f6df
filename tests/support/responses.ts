// The scripted model's side of the Responses API, which Codex speaks. Scripts are written for the Messages API, so a
// request is put into that shape, and a reply is put into Codex's tools.

const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map(({ text = "" }) => text).join("\n");

function asMessage({ type = "message", role, content, output }) {
  if (type.endsWith("_output")) return [{ role: "user", content: [{ type: "tool_result", content: textOf(output) }] }];
  if (type.endsWith("_call")) return [{ role: "assistant", content: [{ type: "tool_use" }] }];
  if (type !== "message") return [];
  const isContext = role === "developer" || /^\s*<\w+>/.test(textOf(content));
  return [{ role: isContext ? "system" : role, content: textOf(content) }];
}

export function asMessagesRequest(body) {
  const schema = body.text?.format?.schema;
  const tools = [...(body.tools ?? []), ...(schema ? [{ name: "StructuredOutput", input_schema: schema }] : [])];
  return { ...body, system: body.instructions, tools, messages: body.input.flatMap(asMessage) };
}

/** As OpenAI does, it refuses a schema that is not strict. */
function isStrict({ properties, required, additionalProperties, items, anyOf = [] }) {
  const inner = [...Object.values(properties ?? {}), ...anyOf, ...(items ? [items] : [])];
  return (
    (!properties || (additionalProperties === false && Object.keys(properties).join() === required.join())) &&
    inner.every(isStrict)
  );
}

const message = (text) => ({
  type: "message",
  role: "assistant",
  id: `msg_${crypto.randomUUID()}`,
  content: [{ type: "output_text", text }],
});

function itemOf({ tool, input }, body) {
  if (tool === "StructuredOutput") {
    if (!body.text?.format) return message(input.summary);
    const nulls = Object.keys(body.text.format.schema.properties).map((field) => [field, null]);
    return message(JSON.stringify({ ...Object.fromEntries(nulls), ...input }));
  }
  const call_id = `call_${crypto.randomUUID()}`;
  const patch =
    tool === "Write" &&
    `*** Begin Patch\n*** Add File: ${input.file_path}\n${input.content.trimEnd().replace(/^/gm, "+")}\n*** End Patch`;
  const command = tool === "Read" ? `cat '${input.file_path}'` : input.command;
  const [name, args] =
    patch || command
      ? ["exec_command", { cmd: patch ? `apply_patch <<'END'\n${patch}\nEND` : command }]
      : [tool, input];
  // Codex's own models get one tool, which runs JavaScript.
  if (!body.input.some(({ type }) => type === "additional_tools"))
    return { type: "function_call", call_id, name, arguments: JSON.stringify(args) };
  const call = patch ? `apply_patch(${JSON.stringify(patch)})` : `${name}(${JSON.stringify(args)})`;
  return {
    type: "custom_tool_call",
    call_id,
    name: "exec",
    input: `const result = await tools.${call}; text(result.output ?? result);`,
  };
}

export function respondToCodex({ body }, reply) {
  const schema = body.text?.format?.schema;
  if (schema && (schema.anyOf || !isStrict(schema)))
    return Response.json({ error: { message: "The schema is not strict." } }, { status: 400 });
  const calls = reply.calls ?? (reply.tool ? [reply] : []);
  const items = [
    ...(reply.text === undefined ? [] : [message(reply.text)]),
    ...calls.map((call) => itemOf(call, body)),
  ];
  const usage = { input_tokens: 1000, output_tokens: 100, ...reply.usage };
  const events = [
    { type: "response.created", response: { id: "response" } },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    {
      type: "response.completed",
      response: { id: "response", usage: { ...usage, total_tokens: usage.input_tokens + usage.output_tokens } },
    },
  ];
  const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(stream, { headers: { "content-type": "text/event-stream", ...reply.headers } });
}

/** The auth.json of a ChatGPT login, with tokens that nobody signed. */
export function chatGptLogin() {
  const account = { chatgpt_account_id: "dummy-account", chatgpt_plan_type: "plus" };
  const claims = { email: "user@example.com", exp: 4e9, "https://api.openai.com/auth": account };
  const token = [{ alg: "none" }, claims, "dummy"]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const tokens = {
    id_token: token,
    access_token: token,
    refresh_token: "dummy-refresh-token",
    account_id: "dummy-account",
  };
  return JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date().toISOString() });
}
