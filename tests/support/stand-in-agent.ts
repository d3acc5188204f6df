// A light stand-in for `claude -p`, for tests in which Claude Code is not the point. It talks to the scripted model,
// runs its tools and Hekate's hooks, and prints the same stream. tests/claude/stand-in.test.ts holds it to the real one.
// Unlike that, it does not check an answer against its schema, or ask for one after a turn that ends without.
import { existsSync, mkdirSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";

if (process.argv.includes("--version")) process.exit(0);

const flag = (name) => (process.argv.includes(name) ? process.argv[process.argv.indexOf(name) + 1] : undefined);
const settings = JSON.parse(readFileSync(flag("--settings"), "utf8"));
const session_id = flag("--resume") ?? flag("--session-id");
const transcript = join(process.env.HOME, ".stand-in", `${session_id}.json`);
const model = flag("--model");
const usage = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };

const emit = (event) => Bun.write(Bun.stdout, `${JSON.stringify({ ...event, session_id })}\n`);

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

async function finish(fields) {
  await emit({ type: "result", subtype: "success", is_error: false, terminal_reason: "completed", usage, ...fields });
  process.exit(fields.is_error ? 1 : 0);
}

async function spawn(argv, stdin) {
  // Like the real one, each in a session of its own.
  const child = Bun.spawn(argv, { stdin: stdin ? Buffer.from(stdin) : "ignore", stderr: "pipe", detached: true });
  const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  return { code, stdout, stderr };
}

async function hook(event, fields) {
  const entry = settings.hooks[event]?.[0].hooks[0];
  if (!entry) return {};
  const payload = JSON.stringify({ hook_event_name: event, session_id, cwd: process.cwd(), ...fields });
  const { code, stdout, stderr } = await spawn([entry.command, ...entry.args], payload);
  const output = code === 0 && stdout ? JSON.parse(stdout) : {};
  const { additionalContext, permissionDecision, permissionDecisionReason } = output.hookSpecificOutput ?? {};
  return {
    denial: code === 2 ? stderr : permissionDecision === "deny" && permissionDecisionReason,
    stop: output.continue === false,
    context: additionalContext
      ? [{ type: "text", text: `<system-reminder>${additionalContext}</system-reminder>` }]
      : [],
  };
}

async function runTool({ name, input }) {
  if (name === "Write") write(input.file_path, input.content);
  if (name === "Read") return { content: readFileSync(input.file_path, "utf8") };
  if (name !== "Bash") return { content: "ok" };
  const { code, stdout, stderr } = await spawn(["sh", "-c", input.command]);
  return { is_error: code !== 0, content: `${code === 0 ? "" : `Exit code ${code}\n`}${stdout}${stderr}`.trim() };
}

async function useTool(call) {
  const fields = { tool_name: call.name, tool_input: call.input, tool_use_id: call.id };
  const before = await hook("PreToolUse", fields);
  const result = before.denial ? { is_error: true, content: before.denial } : await runTool(call);
  const after = before.denial
    ? {}
    : await hook(result.is_error ? "PostToolUseFailure" : "PostToolUse", {
        ...fields,
        ...(result.is_error ? { error: result.content } : { tool_response: { stdout: result.content } }),
      });
  const block = { type: "tool_result", tool_use_id: call.id, ...result };
  await emit({ type: "user", message: { role: "user", content: [block] } });
  return { stop: before.stop, content: [block, ...(before.context ?? []), ...(after.context ?? [])] };
}

async function request(messages, key) {
  const tools = flag("--tools")
    .split(",")
    .filter(Boolean)
    .map((name) => ({ name }));
  if (flag("--json-schema")) tools.push({ name: "StructuredOutput", input_schema: JSON.parse(flag("--json-schema")) });
  const response = await fetch(`${settings.env.ANTHROPIC_BASE_URL}/v1/messages`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ model, messages, tools }),
    timeout: false,
  }).catch(() => undefined);
  const body = await response?.json();
  if (response?.ok) return body;
  const result = response ? `API Error: ${response.status} ${body.error.message}` : "API Error: Connection refused";
  return finish({ is_error: true, terminal_reason: "api_error", api_error_status: response?.status ?? null, result });
}

if (flag("--resume") && !existsSync(transcript)) {
  writeSync(2, `No conversation found with session ID: ${session_id}\n`);
  process.exit(1);
}
const messages = flag("--resume") ? JSON.parse(readFileSync(transcript, "utf8")) : [];
const key = settings.apiKeyHelper ? (await spawn(["sh", "-c", settings.apiKeyHelper])).stdout.trim() : "login";
const start = await hook("SessionStart", { source: flag("--resume") ? "resume" : "startup" });
messages.push({ role: "user", content: [...(start.context ?? []), { type: "text", text: await Bun.stdin.text() }] });
await emit({ type: "system", subtype: "init", model });

for (;;) {
  const message = await request(messages, key);
  for (const field of Object.keys(usage)) usage[field] += message.usage[field] ?? 0;
  messages.push({ role: "assistant", content: message.content });
  write(transcript, JSON.stringify(messages));
  await emit({ type: "assistant", message });
  const calls = message.content.filter(({ type }) => type === "tool_use");
  if (calls.length === 0) await finish({ result: message.content.at(-1)?.text ?? "" });
  const results = [];
  for (const call of calls) results.push(await useTool(call));
  messages.push({ role: "user", content: results.flatMap(({ content }) => content) });
  write(transcript, JSON.stringify(messages));
  if (results.some(({ stop }) => stop)) await finish({ result: "", terminal_reason: "hook_stopped" });
  const answer = calls.find(({ name }) => name === "StructuredOutput")?.input;
  if (answer) await finish({ result: JSON.stringify(answer), structured_output: answer });
}
