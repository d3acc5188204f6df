import { afterAll, expect, test } from "bun:test";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { root } from "../../scripts/compile.ts";
import { createWorld } from "../support/world.ts";
import { createMachine } from "./machine.ts";
import { startRegistry } from "./registry.ts";

const registry = startRegistry();
afterAll(() => registry.stop());

const SOURCES = {
  async tarball(world, copy, npm) {
    return join(world.dir, (await npm("pack", "--silent", copy)).trim());
  },
  async "git URL"(world, copy) {
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "Hekate"],
    ])
      await world.git("-C", copy, ...args);
    return `git+file://${copy}`;
  },
};

// The source decides which files arrive, and the flag where Bun lies. Neither bears on the other.
test.each([
  ["tarball", "--ignore-scripts=false"],
  ["git URL", "--ignore-scripts"],
])("npm install -g of the %s with %s gives a hekate that runs an epic", async (source, flag) => {
  await using world = await createWorld({ check: "test -f README.md" });
  await using machine = await createMachine();
  const [copy, prefix] = [join(world.dir, "source"), join(world.dir, "npm prefix")];
  for (const name of ["package.json", "package-lock.json", "tsconfig.json", "src", "scripts", "docs"]) {
    cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  const npm = async (...args) => {
    const flags = [`--registry=${registry.url}`, `--cache=${registry.dir}/cache`, "--no-audit", "--no-update-notifier"];
    const { code, stdout, stderr } = await world.exec([Bun.which("npm"), ...args, ...flags], { cwd: world.dir });
    if (code !== 0) throw new Error(stderr);
    return stdout;
  };
  await npm("install", "-g", `--prefix=${prefix}`, flag, await SOURCES[source](world, copy, npm));
  rmSync(copy, { recursive: true });
  const hekate = join(prefix, "bin", "hekate");

  const first = await world.exec([hekate, "--version"], { env: { TMPDIR: join(world.dir, "gone") } });
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("Compiling Hekate") });
  expect(readdirSync(join(world.home, ".local", "share", "hekate")).sort()).toEqual(["hekate", "source"]);

  const epic = await world.exec([hekate, "run", "--json", "--plan", world.planFile({ greet: {} })]);
  expect(epic.code).toBe(0);
  expect(await world.fileOn(epic.json.branch, "greet.txt")).toBe("greet.txt\n");
  expect(await world.exec([hekate, "--version"])).toMatchObject({ stdout: `${version}\n`, stderr: "" });

  const data = join(world.home, ".local", "share");
  await machine.exec([hekate, "init", "--yes"], { env: { XDG_DATA_HOME: data } });
  const { command } = JSON.parse(readFileSync(machine.settings, "utf8")).hooks.PreToolUse[0].hooks[0];
  expect(command).toBe(join(data, "hekate", "hekate"));
  rmSync(prefix, { recursive: true });
  expect((await world.exec([command, "--version"], { env: { PATH: "" } })).stdout).toBe(`${version}\n`);
});
