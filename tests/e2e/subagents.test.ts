import { expect, test } from "bun:test";
import { inTurn, say, use } from "../support/model.ts";
import { createWorld, perPrompt, put, writes } from "../support/world.ts";

test.concurrent.each([
  ["waits for", false],
  ["has left in the background", true],
])(
  "an agent stalls when a subagent that it %s hangs, and its half of the work is not handed in",
  async (_, inBackground) => {
    const intercept = ({ task }) => !task && { hang: true };
    await using world = await createWorld({
      real: true,
      providers: { deepseek: { intercept } },
      config: { agents: { stall: "4s", tools: ["subagents"] } },
    });
    const job = { description: "Help", prompt: "Do the second half.", subagent_type: "general-purpose" };
    const delegates = inTurn(
      put("first.txt"),
      use("Agent", { ...job, run_in_background: inBackground }),
      say("Waiting."),
    );
    const epic = await world.run({ a: { does: perPrompt(delegates, writes("second.txt")) } });

    expect(epic.task("a").outcomes).toEqual(["stalled", "landed"]);
    expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe("README.md\nfirst.txt\nsecond.txt");
  },
);
