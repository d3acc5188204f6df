// Every fault at every step of the work between machines.
import { count } from "../../../src/system/text.ts";
import { FAULTS, ONLY_AT } from "./faults.ts";
import { runRemoteChaos } from "./run.ts";
import { STORIES } from "./stories.ts";

/** Fetches happen in every phase, and are cut in two of them. */
const isWorthCutting = (step) => /^(start|result|checks): |^steer: (?!fetch)/.test(step);

/** The steps are found by playing each story once without a fault. */
async function allCases() {
  const cases = [];
  for (const story of Object.keys(STORIES)) {
    const { steps, broken } = await runRemoteChaos({ story });
    if (broken.length > 0) throw new Error(`without any fault, ${broken.join("; ")}`);
    for (const at of steps.filter(isWorthCutting))
      for (const fault of Object.keys(FAULTS)) if (ONLY_AT[fault]?.test(at) ?? true) cases.push({ story, at, fault });
  }
  return cases;
}

/** Runs at most `most` cases, in an order that the seed gives. Returns whether every promise held. */
export async function sweepRemote(most, { from: seed, jobs }) {
  const all = await allCases();
  const rank = ({ at, fault }) => Bun.hash.crc32(`${seed} ${at} ${fault}`);
  const waiting = all.toSorted((a, b) => rank(a) - rank(b)).slice(0, most);
  console.log(
    `${count(new Set(all.map(({ at }) => at)).size, "step")}, ${count(all.length, "case")}; running ${waiting.length}`,
  );
  const totals = { injected: 0, missed: 0, broken: 0 };

  async function work() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const { injected, broken, log } = await runRemoteChaos(next);
      totals[injected ? "injected" : "missed"]++;
      totals.broken += Number(broken.length > 0);
      console.log(
        `${next.at}, ${next.fault}: ${broken.length > 0 ? "BROKEN" : injected ? "ok" : "the step did not come"}`,
      );
      for (const line of [...broken.map((promise) => `! ${promise}`), ...log.split("\n").filter(Boolean)])
        console.log(`    ${line}`);
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  const outcome = totals.broken > 0 ? `promises broken in ${count(totals.broken, "run")}` : "no promise broken";
  console.log(
    `${count(totals.injected, "fault")} injected, ${count(totals.missed, "step")} that did not come: ${outcome}`,
  );
  return totals.broken === 0;
}
