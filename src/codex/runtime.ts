// Codex as an agent runtime: one `codex app-server` for each run.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { paths, userHome } from "../config/paths.ts";
import { effortFor } from "../runtime/launch.ts";
import { NO_TOKENS } from "../runtime/tokens.ts";
import type { AgentRuntime, RunEnding, RunRequest } from "../runtime/types.ts";
import { MINUTE } from "../system/clock.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { environment } from "../system/environment.ts";
import { explain, HekateError, messageOf, orUndefined } from "../system/errors.ts";
import { readIfPresent } from "../system/files.ts";
import { killProcessTree } from "../system/processes.ts";
import { run, runInteractive } from "../system/run.ts";
import { paragraphs } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import { codexInvocation, findCodex, flagsFor } from "./invocation.ts";
import { readCodexLine } from "./log-line.ts";
import { notificationSchema } from "./protocol.ts";
import type { Server } from "./server.ts";
import { Refusal, startServer } from "./server.ts";
import { strictSchema } from "./strict-schema.ts";
import { isolatingSettings, openThread, repositoryInstructions } from "./thread.ts";
import { followTurn } from "./turn.ts";

/** What was said in each conversation that Codex does not store, in case it is asked to go on. */
const unstored = new Map<string, string>();

export const codex: AgentRuntime = {
  readLogLine: readCodexLine,
  forget: (sessionId) => void unstored.delete(sessionId),
  requireInstalled: async (config) => void findCodex(config),

  async hasLogin(config) {
    const executable = orUndefined(() => findCodex(config));
    // Without this look, Codex would create its folder.
    if (!executable || !existsSync(environment().variables.CODEX_HOME || join(userHome(), ".codex"))) return false;
    const env = withoutCredentials(environment().variables, [], []);
    const { code, stdout, stderr } = await run([executable, "login", "status"], { env, timeoutMs: MINUTE });
    return code === 0 && /chatgpt/i.test(stdout + stderr);
  },

  async run(config, request) {
    const { session, access } = request;
    const prompt = paragraphs(unstored.get(session.id), request.prompt);
    try {
      const ending = await runTurn(config, { ...request, prompt });
      if (access !== "work" && ending.kind === "finished")
        unstored.set(session.id, `${prompt}\n\nYou answered:\n\n${ending.text}`);
      return ending;
    } catch (error) {
      if (error instanceof HekateError) return { kind: "misconfigured", reason: explain(error) };
      if (!(error instanceof Refusal)) return { kind: "crashed", reason: messageOf(error) };
      return {
        kind: "misconfigured",
        reason: `Hekate cannot speak to this Codex (${error.message}); it is tested with ${TESTED}: npm install -g @openai/codex@${TESTED}`,
      };
    }
  },

  async open(config, options) {
    const { cwd, session } = options;
    using invocation = codexInvocation(config, options);
    const settings = await (async () => {
      await using server = startServer(invocation, cwd, () => {});
      await server.initialize();
      return await isolatingSettings(server, cwd);
    })();
    const thread = session.resume && readIfPresent(paths.thread(session.id));
    const flags = flagsFor({
      ...settings,
      developer_instructions: repositoryInstructions(cwd),
      approval_policy: "never",
      sandbox_mode: "danger-full-access",
    });
    await runInteractive([...invocation.argv, ...flags, ...(thread ? ["resume", thread] : []), "--no-daemon"], {
      cwd,
      env: invocation.env,
    });
    await killProcessTree({ tag: invocation.tag });
  },
};

const TESTED = "0.177.3";

/** Codex hands a long command back to the model every few minutes at the latest. */
const LONGEST_WAIT = 10 * MINUTE;

async function runTurn(config: Config, request: RunRequest): Promise<RunEnding> {
  using invocation = codexInvocation(config, request);
  const turn = followTurn(invocation, request, request.access === "work" ? request.usedBefore : NO_TOKENS);
  const { promise: ended, resolve, reject } = Promise.withResolvers<RunEnding>();
  let isOver = false;
  function end(ending: RunEnding): void {
    if (!isOver && ending.kind !== "finished") server.freeze();
    isOver = true;
    resolve(ending);
  }

  let silentMs = 0;
  await using server = startServer(invocation, request.cwd, (message, line) => {
    if (isOver) return;
    silentMs = 0;
    const { success, output } = v.safeParse(notificationSchema, message);
    if (!success) return request.onEvent({ kind: "activity" });
    if (readCodexLine(message).length > 0) request.onLine?.(line);
    const ending = turn.see(output);
    if (ending) end(ending);
  });
  request.onStart?.(server.identity);

  using cleanUp = new DisposableStack();
  // Silence is counted in ticks, not by the clock, so that a laptop's sleep does not look like a stall.
  const tickMs = Math.min(timing().grace, request.stallMs) / 4;
  const ticker = setInterval(() => {
    silentMs += tickMs;
    if (silentMs >= request.stallMs + (turn.isInTool() ? LONGEST_WAIT : 0)) end({ kind: "stalled" });
  }, tickMs);
  const abort = () => end({ kind: "stopped" });
  request.signal.addEventListener("abort", abort);
  cleanUp.defer(() => {
    clearInterval(ticker);
    request.signal.removeEventListener("abort", abort);
  });
  if (request.signal.aborted) abort();

  begin(server, request)
    .then(async (refusal): Promise<RunEnding> => refusal ?? { kind: "crashed", reason: (await server.exited).reason })
    .then(resolve, reject);
  return await ended;
}

/** Starts the turn. Returns an ending if it cannot begin. */
async function begin(server: Server, request: RunRequest): Promise<RunEnding | undefined> {
  const { provider, prompt, schema, complexity } = request;
  await server.initialize();
  // A login with an API key would be billed, while Hekate counted it as a plan.
  if (provider.auth === "login" && (await server.call("getAuthStatus", {})).authMethod !== "chatgpt")
    return { kind: "api_error", status: 401, message: "Codex is not logged in with ChatGPT: run codex login" };
  const threadId = await openThread(server, request);
  if (!threadId) return { kind: "unusable", reason: "Codex no longer has the conversation", cause: "missing" };
  const effort = complexity && effortFor(complexity);
  await server.call("turn/start", {
    threadId,
    input: [{ type: "text", text: prompt }],
    effort,
    outputSchema: schema && strictSchema(schema),
  });
  return undefined;
}
