import { expect, test } from "bun:test";
import { testWith } from "../support/programs.ts";
import { describeFault, planFor, STEERING_VERBS } from "./plan.ts";
import { runChaos } from "./run.ts";
import { hasProcessTable } from "./table.ts";

const SEEDS = [7, 14];

test.if(hasProcessTable).each(SEEDS)("no promise is broken by the faults and steering of seed %d", async (seed) => {
  const { injected, commands, broken } = await runChaos(planFor(seed));

  expect(broken).toEqual([]);
  expect(injected).not.toBeEmpty();
  expect(commands.filter(({ code }) => code === 0)).not.toBeEmpty();
});

testWith("codex")("nor on Codex", async () => {
  if (hasProcessTable) expect((await runChaos(planFor(8))).broken).toEqual([]);
});

test("these seeds plan every steering command between them", () => {
  const verbs = SEEDS.flatMap((seed) => planFor(seed).steering.map(({ verb }) => verb));
  expect(new Set(verbs)).toEqual(new Set(STEERING_VERBS));
});

test("a seed always stands for the same faults, and another seed for others", () => {
  const faultsOf = (seed) => planFor(seed).faults.map(describeFault);
  expect(faultsOf(7)).toEqual(faultsOf(7));
  expect(faultsOf(7)).not.toEqual(faultsOf(8));
});
