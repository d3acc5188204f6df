import { expect } from "bun:test";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createBeadsWorld, testWithBeads } from "../support/beads.ts";
import { until } from "../support/sandbox.ts";
import { answers, gate, writes } from "../support/world.ts";

const statuses = async (world) => Object.values(await world.issues()).map(({ title, status }) => `${title} ${status}`);

testWithBeads("work goes on while bd is missing, failing or hung, and Beads catches up afterwards", async () => {
  await using world = await createBeadsWorld();
  const bd = join(world.bin, "bd");
  renameSync(bd, `${bd}.away`);
  const unseen = await world.run({ one: {} });
  expect(unseen).toMatchObject({
    code: 0,
    beads_id: null,
    notes: expect.arrayContaining([expect.stringContaining("not on PATH")]),
  });

  renameSync(`${bd}.away`, bd);
  // The git hooks fail with it.
  world.meddle(`echo '{"schema_version":1,"error":"the disk is on fire"}' >&2; exit 1`);
  const failing = await world.run({ two: {} });
  expect([failing.code, failing.task("two").outcomes]).toEqual([0, ["landed"]]);
  expect(failing.notes.join()).toContain("bd list failed: the disk is on fire");

  world.meddle("exec sleep 600");
  world.reconfigure({ beads: { timeout: "300ms", wait: "300ms" } });
  expect((await world.run({ three: {} })).code).toBe(0);
  await world.quiet();

  world.mend();
  world.reconfigure({ beads: { timeout: "2m" } });
  for (const epic of (await world.status()).epics) expect((await world.wait(epic)).notes.join()).not.toContain("Beads");
  expect((await statuses(world)).sort()).toEqual([
    ...["Do one closed", "Do three closed", "Do two closed"],
    ...Array(3).fill("Sample epic closed"),
  ]);
});

testWithBeads(
  "writes go one at a time, wait for a lock, and are made once although each kills its caller",
  async () => {
    await using world = await createBeadsWorld({ env: { HEKATE_TIME_SCALE: "0.25" } });
    // Each distinct write is refused once for a lock, and then carried out after its caller has been killed.
    world.meddle(`case $1 in create | update | close)
    mark="$HOME/$(echo "$*" | cksum | tr -d ' ')"
    if mkdir "$mark.locked" 2>/dev/null; then echo "Error: database is locked" >&2; exit 1; fi
    mkdir "$HOME/writing" || echo "two at once" >>"$HOME/writes"
    echo "$*" >>"$HOME/writes"
    [ $1 != create ] || kill -9 $PPID
    "$real" "$@" >/dev/null 2>&1
    rmdir "$HOME/writing"
    [ $1 = create ] || kill -9 $PPID
    exit
  esac`);

    const epic = await world.run({ one: {}, two: {} });

    expect(epic.code).toBe(0);
    expect((await statuses(world)).sort()).toEqual(["Do one closed", "Do two closed", "Sample epic closed"]);
    const writes = readFileSync(join(world.home, "writes"), "utf8").trim().split("\n");
    expect(writes).not.toContain("two at once");
    expect(writes).toEqual([...new Set(writes)]);
    expect(writes.filter((write) => write.startsWith("create"))).toHaveLength(3);
  },
);

testWithBeads("an empty epic is planned, through answers in the envelope of later versions", async () => {
  await using world = await createBeadsWorld();
  world.meddle(`data=$(BD_JSON_ENVELOPE=0 "$real" "$@") || exit
    echo "A notice." >&2; printf '{"schema_version":1,"data":%s}' "$data"; exit`);
  const root = await world.create("Dark mode", "-t", "epic", "-d", "Follow the system's theme.");
  world.planner = answers(world.plan({ theme: {} }, "Dark mode"));

  const epic = await world.runBeads(root);

  expect(world.requests()[0].text).toContain("Follow the system's theme.");
  expect(epic.tasks).toMatchObject([{ beads_id: `${root}.1`, status: "complete" }]);
  expect((await statuses(world)).sort()).toEqual(["Dark mode closed", "Do theme closed"]);
  expect(world.faults()).toBe("");
});

testWithBeads("a claim is renewed while its agent works, and a bd with no heartbeats is no fault", async () => {
  await using world = await createBeadsWorld({ beads: { poll: "1s" }, env: { HEKATE_TIME_SCALE: "0.05" } });
  const held = gate();
  const begun = await world.begin({ a: { does: held.before(writes("a.txt")) } });
  const call = await until(() => world.calls().find((each) => each.startsWith("heartbeat")));
  held.open();
  const epic = await world.wait(begun);
  expect(call).toBe(`heartbeat ${epic.task("a").beads_id}`);
  expect(epic.notes.join()).not.toContain("Beads is behind");
});
