// One `codex app-server`, as an ordinary child.

import * as v from "valibot";
import { version } from "../../package.json";
import { orUndefined } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { linesOf } from "../system/lines.ts";
import { keepOnRecord, tagsToRecord } from "../system/process-records.ts";
import { identify, killProcessTree, processesIn } from "../system/processes.ts";
import { maskKnown } from "../system/redact.ts";
import { collect } from "../system/run.ts";
import { oneLine } from "../system/text.ts";
import type { CodexInvocation } from "./invocation.ts";
import { ANSWERS } from "./protocol.ts";

/** Longer lines are dropped. They carry a large diff or output, which Hekate does not need. */
const MAX_LINE_BYTES = 2 * 1024 * 1024;

const messageSchema = v.object({
  id: v.optional(v.union([v.number(), v.string()])),
  method: v.optional(v.string()),
  result: v.optional(v.unknown()),
  error: v.optional(v.object({ message: v.string() })),
});

type Method = keyof typeof ANSWERS;

/** The server refused a request, or gave an answer that Hekate cannot read. */
export class Refusal extends Error {
  constructor(
    readonly method: Method,
    why: string,
  ) {
    super(`${method}: ${oneLine(maskKnown(why), 300)}`);
  }
}

export type Server = ReturnType<typeof startServer>;

/** `onMessage` gets each notification, unread, with its line. */
export function startServer(
  { argv, env, tag }: CodexInvocation,
  cwd: string,
  onMessage: (message: unknown, line: string) => void,
) {
  const child = Bun.spawn([...argv, "app-server"], {
    cwd,
    env,
    stdin: "pipe",
    stdout: "pipe",
    stderr: "pipe",
    detached: tagsToRecord(tag).length > 0,
  });
  const identity = identify(child.pid);
  const record = keepOnRecord(child.pid, tag);
  const stderr = collect(child.stderr, 4096);
  const reader = child.stdout.getReader();
  const waiting = new Map<number | string, (message: v.InferOutput<typeof messageSchema>) => void>();
  const send = (message: object) =>
    orUndefined(() =>
      Promise.resolve(child.stdin.write(`${JSON.stringify(message)}\n`))
        .then(() => child.stdin.flush())
        .catch(() => {}),
    );

  const reading = (async () => {
    for await (const line of linesOf(reader, MAX_LINE_BYTES)) {
      const value = parseJson(line ?? "");
      const { success, output: message } = v.safeParse(messageSchema, value);
      if (!success || !line) continue;
      if (message.id === undefined) onMessage(value, line);
      else if (message.method) send({ id: message.id, error: { code: -32601, message: "Nobody is there to answer." } });
      else waiting.get(message.id)?.(message);
    }
  })();

  /** Resolves, with what it said last, once it has exited and its output has been read. */
  const exited = Promise.all([child.exited, reading]).then(async ([code]) => {
    const said = Bun.stripANSI((await stderr.finish()).text)
      .trim()
      .split("\n")
      .slice(-3)
      .join(" ");
    return { code, reason: `Codex exited with ${code}: ${oneLine(maskKnown(said), 400)}` };
  });

  async function call<Name extends Method>(
    method: Name,
    params: object,
  ): Promise<v.InferOutput<(typeof ANSWERS)[Name]>> {
    const id = waiting.size + 1;
    const answered = new Promise<v.InferOutput<typeof messageSchema>>((resolve) => waiting.set(id, resolve));
    send({ id, method, params });
    const answer = await Promise.race([answered, exited]);
    // A server that was killed says nothing about its version.
    if ("code" in answer) throw answer.code > 128 ? new Error(answer.reason) : new Refusal(method, answer.reason);
    const parsed = v.safeParse(ANSWERS[method], answer.result);
    if (answer.error || !parsed.success)
      throw new Refusal(method, answer.error?.message ?? "its answer has another shape");
    return parsed.output;
  }

  return {
    identity,
    call,
    exited,
    initialize: () => call("initialize", { clientInfo: { name: "hekate", version } }),
    /** At once, since finding its descendants takes time in which it would make more requests. npm's `codex` is a launcher. */
    freeze() {
      for (const { pid } of processesIn({ roots: [identity], tag })) orUndefined(() => process.kill(pid, "SIGSTOP"));
    },
    async [Symbol.asyncDispose]() {
      record[Symbol.dispose]();
      await killProcessTree({ roots: [identity], tag });
      await reader.cancel();
    },
  };
}
