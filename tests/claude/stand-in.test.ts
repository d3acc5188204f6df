import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { eventSchema } from "../../src/claude/stream.ts";
import { noBalance } from "../support/errors.ts";
import { bash, handIn, inTurn } from "../support/model.ts";
import { createWorld, perPrompt, put } from "../support/world.ts";

/** All that Hekate reads of a task's streams, and what it made of them. */
async function story(real) {
  await using world = await createWorld({ real });
  const does = perPrompt(
    inTurn(put("a.txt"), bash("echo no; exit 3"), noBalance()),
    inTurn(bash("git push"), handIn("Bye.")),
  );
  const epic = await world.run({ a: { does } });
  const events = readFileSync(join(world.state, "logs", epic.id, "task-a.jsonl"), "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => (v.is(eventSchema, JSON.parse(line)) ? v.parse(eventSchema, JSON.parse(line)) : []))
    .filter((event) => (event.type !== "system" || event.subtype === "init") && event.message?.model !== "<synthetic>")
    .map(({ type, message, ...rest }) =>
      message
        ? [type, message.model, message.content.map(({ type, name, text, is_error }) => [type, name, text, is_error])]
        : [type, rest.subtype, rest.is_error, rest.terminal_reason, rest.api_error_status, rest.result, rest.usage],
    );
  const { outcomes, providers, cost_usd, tokens } = epic.task("a");
  return {
    events,
    outcomes,
    providers,
    cost_usd,
    tokens,
    steps: world.requests().map(({ step, prompts }) => [prompts.length, step]),
  };
}

test("the stand-in agent prints what the real Claude Code prints", async () => {
  const [standIn, real] = await Promise.all([story(false), story(true)]);
  expect(real.outcomes).toEqual(["no_credit", "landed"]);
  expect(standIn).toEqual(real);
});
