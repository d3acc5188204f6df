// A laptop and remote workers: each a world with its own home, providers and clone, and one real Redis between them.
//
//   await using fleet = await createFleet({ check: "true" });
//   const box = await fleet.addWorker("box");
//   await fleet.laptop.run({ greet: {} }, "--on", "box");

import { binary } from "../../scripts/compile.ts";
import { identify } from "../../src/system/processes.ts";
import { startRedis } from "./redis.ts";
import { startRelay } from "./redis-relay.ts";
import { until } from "./sandbox.ts";
import { signalAll } from "./signals.ts";
import { createWorld } from "./world.ts";

export const SECRET = "a-dummy-secret-that-every-machine-shares";

/** `options` are the laptop's. `through` gives a machine's own Redis URL, by its name. */
export async function createFleet({ config = {}, env = {}, through = undefined, ...options } = {}) {
  await using stack = new AsyncDisposableStack();
  const redis = stack.use(await startRedis());
  const shared = { HEKATE_REMOTE_SECRET: SECRET, HEKATE_TIME_SCALE: "0.1" };
  const redisFor = async (name) => ({ url: (await through?.(name, redis)) ?? redis.url });
  const laptop = stack.use(
    await createWorld({
      ...options,
      env: { ...shared, ...env },
      config: { redis: await redisFor("laptop"), ...config },
    }),
  );
  const owned = stack.move();

  /** A machine with a clone of the laptop's repository as it is now. Its agents follow the laptop's scripts. */
  async function addMachine(name, { config = {}, env = {}, ...options } = {}) {
    const world = owned.use(
      await createWorld({
        ...options,
        files: {},
        env: { ...shared, ...env },
        config: { redis: await redisFor(name), ...config },
      }),
    );
    await world.git("pull", "-q", laptop.repo, "main");
    for (const script of ["agents", "planner", "reviewer"])
      Object.defineProperty(world, script, { get: () => laptop[script] });

    const machine = Object.assign(world, {
      name,
      /** All that its `hekate worker` has printed. */
      said: "",
      child: undefined,

      /** Starts `hekate worker`, and waits until it serves. */
      async serve(...args) {
        const child = Bun.spawn([binary, "worker", "--repo", world.repo, "--name", name, ...args], {
          env: world.env,
          cwd: world.dir,
          stderr: "pipe",
        });
        const from = machine.said.length;
        machine.child = child;
        void (async () => {
          for await (const bytes of child.stderr) machine.said += Buffer.from(bytes).toString();
        })();
        await until(() => child.exitCode !== null || machine.said.includes(`${name} serves`, from));
        if (child.exitCode !== null) throw new Error(`hekate worker ended: ${machine.said}`);
        return machine;
      },

      stop(signal = "SIGTERM") {
        machine.child.kill(signal);
        return machine.child.exited;
      },

      switchOff: () => switchOff(world),
    });
    return machine;
  }

  return {
    redis,
    laptop,
    addMachine,
    addWorker: async (name, { args = [], ...options } = {}) => (await addMachine(name, options)).serve(...args),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

/** A fleet whose every command to Redis first goes to `onCommand`, with its machine's name. `relays` are by that name. */
export async function watchedFleet(options, onCommand) {
  const relays = {};
  const open = new DisposableStack();
  async function through(name, redis) {
    relays[name] = open.use(await startRelay(redis, (words) => onCommand(words, name)));
    return relays[name].url;
  }
  const fleet = await createFleet({ ...options, through });
  return { ...fleet, relays, [Symbol.asyncDispose]: () => fleet[Symbol.asyncDispose]().finally(() => open.dispose()) };
}

export function signalWorld(world, name) {
  const identities = () => world.processes().flatMap((pid) => identify(pid) ?? []);
  return signalAll(() => identities().map((identity) => ({ identity })), name);
}

/** Ends every process of a world at once, as a power cut does. */
export async function switchOff(world) {
  await until(() => signalWorld(world, "SIGKILL").length === 0);
}

/** The events of one kind that a world has recorded. */
export async function recorded(world, type) {
  const { json } = await world.hekate("events", "--json");
  return json.filter((event) => event.type === type);
}

/** Waits until the world's view of the epic satisfies the condition, and returns that view. */
export function untilEpic(world, epic, holds) {
  return until(async () => {
    const now = await world.epic(epic);
    return holds(now) && now;
  });
}
