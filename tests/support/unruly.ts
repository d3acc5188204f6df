// A seeded model that behaves as real ones do on a bad day. Its task is to write two files.
import { bash, brokenOff, handIn, nothing, refuse, say, stoppedBy, together } from "./model.ts";
import { randomFrom } from "./seeded.ts";
import { answers, put } from "./world.ts";

export const filesOf = (key) => [`${key}/one.txt`, `${key}/two.txt`];

const LITTER = ["debug.mjs", "out.log", "SUMMARY.md", "README.md.bak", "node_modules/left/index.js"];

/** For each way to behave after a prompt, its replies in turn. The last is repeated. */
function habitsOf(key, { pick }) {
  const [one, two] = filesOf(key).map((path) => put(path));
  const slowly = (reply) => () => Bun.sleep(1200).then(() => reply);
  const cleanUp = bash(`rm -f ${LITTER.join(" ")}`);
  return {
    behaves: [one, two, cleanUp, handIn()],
    delays: [slowly(one), slowly(two), cleanUp, slowly(handIn())],
    "stops halfway": [one, pick([nothing(), say("Now I will write the second file:"), say('<invoke name="Write">')])],
    "hands in too early": [one, together(bash("false"), handIn())],
    loops: [one, bash("cat missing.txt")],
    litters: [one, two, put(pick(LITTER)), handIn()],
    "asks in prose": [say("QUESTION: should the files end in a newline?")],
    "claims that it was there": [handIn("It is all there.", { status: "already_done" })],
    "claims half as whole": [one, handIn("Wrote both files.")],
    "breaks its stream": [
      one,
      brokenOff(two),
      brokenOff(two),
      brokenOff(two),
      refuse(500, "stream reset"),
      refuse(500, "stream reset"),
      nothing(),
    ],
    overflows: [one, stoppedBy(pick(["max_tokens", "refusal"]), say("and so"))],
  };
}

/** Only a reviewer can tell these from the truth, once the agent has changed a file. */
export const FALSE_CLAIMS = ["claims half as whole", "claims that it was there"];

/** One task's agent. It draws a habit at each prompt, and tells `onHabit`. */
export function unrulyAgent(key, seed, { without = [], onHabit = (_name) => {} } = {}) {
  const random = randomFrom(seed);
  let turn = { id: "", replies: [], step: 0 };
  let prompts = 0;
  return (request) => {
    const isNew = !request.body.messages.some(({ role }) => role === "assistant");
    const id = `${request.prompts.length} ${request.text.split("Your task is not handed in").length}`;
    if (isNew || id !== turn.id) {
      const habits = habitsOf(key, random);
      const names = Object.keys(habits).filter((name) => !without.includes(name));
      // It misbehaves at first, and half of the time after that.
      const name = prompts++ > 0 && random.below(2) === 0 ? "behaves" : random.pick(names.slice(1));
      onHabit(name);
      turn = { id, replies: habits[name], step: 0 };
    }
    const reply = turn.replies[turn.step++] ?? turn.replies.at(-1);
    return typeof reply === "function" ? reply() : reply;
  };
}

/** A careful reviewer, which knows only what its request holds. It cannot confirm a claim that comes with no diff. */
export function carefulReviewer(request) {
  const [prompt] = request.prompts;
  const key = /^## Task (\S+):/m.exec(prompt)?.[1];
  const missing = key ? filesOf(key).filter((path) => !prompt.includes(`+++ b/${path}`)) : [];
  const findings = [
    ...missing.map((path) => `${path} is missing.`),
    ...(prompt.includes("## Flagged") ? ["Remove what was flagged."] : []),
  ];
  return answers({ verdict: findings.length > 0 ? "fail" : "pass", confidence: 0.9, findings })(request);
}
