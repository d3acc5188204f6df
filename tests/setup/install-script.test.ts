import { expect, test } from "bun:test";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { binary, root } from "../../scripts/compile.ts";
import { SYSTEMS, writeRelease } from "../../scripts/release.ts";
import { handIn, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, put } from "../support/world.ts";

const script = join(root, "install.sh");
const OLD = "#!/bin/sh\necho 0.0.1\n";
const withCurl = testWith("curl");

/** A release whose binaries only name their version and system, served as GitHub would. `tamper` changes a reply. */
function serveRelease(box) {
  const folder = join(box.dir, "release");
  const site = { paths: [], tamper: (_name, bytes) => new Response(bytes) };
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch(request) {
      const { pathname } = new URL(request.url);
      const name = pathname.split("/").at(-1);
      site.paths.push(pathname);
      return site.tamper(name, readFileSync(join(folder, name)));
    },
  });
  const url = server.url.origin;
  const build = (system, outfile) => writeFileSync(outfile, `#!/bin/sh\necho 1.2.3 # ${system}\n`);
  writeRelease({ folder, systems: SYSTEMS, build, address: `${url}/releases` });
  return Object.assign(site, {
    url,
    install: (env = {}) => box.exec(["sh", "-c", `curl -fsS ${url}/install.sh | sh`], { env }),
    [Symbol.dispose]: () => void server.stop(true),
  });
}

const folderOf = (box) => join(box.home, ".local", "bin");
const installed = (box) => readFileSync(join(folderOf(box), "hekate"), "utf8");

testWith("shellcheck")("the shell scripts are clean under ShellCheck", async () => {
  const { exitCode, stdout } = await Bun.$`shellcheck --shell=sh ${script} ${root}/scripts/launcher.sh`
    .nothrow()
    .quiet();
  expect({ exitCode, findings: String(stdout) }).toEqual({ exitCode: 0, findings: "" });
});

withCurl("curl | sh installs the release that is asked for, and says how to fix PATH", async () => {
  await using box = await createSandbox();
  using site = serveRelease(box);

  const latest = await site.install({ SHELL: "/bin/zsh" });
  expect(latest.code).toBe(0);
  expect(latest.stderr).toContain(`add it to ~/.zshrc:\n  export PATH="${folderOf(box)}:$PATH"`);
  expect(site.paths).toContain("/releases/latest/download/SHA256SUMS");
  expect((await box.exec([join(folderOf(box), "hekate")])).stdout).toBe("1.2.3\n");

  const folder = join(box.dir, "my bin");
  const pinned = await site.install({
    HEKATE_VERSION: "v1.2.3",
    HEKATE_INSTALL_DIR: folder,
    PATH: `${folder}:${box.env.PATH}`,
  });
  expect(pinned).toMatchObject({ code: 0, stderr: expect.not.stringContaining("PATH") });
  expect(site.paths).toContain("/releases/download/v1.2.3/SHA256SUMS");
  expect(readdirSync(folder)).toEqual(["hekate"]);
});

withCurl("it picks the archive for the system", async () => {
  await using box = await createSandbox();
  using site = serveRelease(box);
  const pick = async (os, arch, libc) => {
    const uname = `#!/bin/sh\ncase $1 in -s) echo ${os} ;; *) echo ${arch} ;; esac\n`;
    writeFiles(box.bin, { uname, ldd: `#!/bin/sh\necho ${libc} >&2; exit 1\n`, sysctl: "#!/bin/sh\n" });
    const { code, stderr } = await site.install({ HEKATE_DOWNLOAD_URL: `${site.url}/mirror/` });
    return code === 0 ? /# (.*)/.exec(installed(box))[1] : stderr;
  };
  expect(await pick("Linux", "x86_64", "GNU libc")).toBe("linux-x64");
  expect(await pick("Linux", "aarch64", "musl libc")).toBe("linux-arm64-musl");
  expect(await pick("Darwin", "arm64", "")).toBe("darwin-arm64");
  box.env.SHELL = "/bin/bash";
  expect((await site.install({ HEKATE_DOWNLOAD_URL: `${site.url}/mirror/` })).stderr).toContain("~/.bash_profile");
  writeFiles(box.bin, { sw_vers: "#!/bin/sh\necho 12.7.4\n" });
  expect(await pick("Darwin", "arm64", "")).toContain("Hekate needs 13 or later");
  expect(await pick("Linux", "riscv64", "")).toContain("there is no build for riscv64");
  expect(site.paths).toContain("/mirror/hekate-darwin-arm64.tar.gz");
});

withCurl("a download that is corrupt, cut off, missing or of another version leaves the old binary", async () => {
  await using box = await createSandbox();
  using site = serveRelease(box);
  writeFiles(folderOf(box), { hekate: OLD });
  const half = (bytes) => bytes.subarray(0, bytes.length / 2);
  const cases = [
    [/tar/, (bytes) => new Response(bytes.map((byte, index) => (index === 40 ? ~byte : byte))), "checksum"],
    [/tar/, (bytes) => new Response(half(bytes)), "checksum"],
    [/tar/, () => new Response(null, { status: 404 }), "could not download"],
    [/SUMS/, () => new Response("<html>Sign in</html>"), "does not list"],
    [/none/, undefined, "asks for 2.0.0, but this is 1.2.3"],
  ];
  for (const [target, reply, cause] of cases) {
    site.tamper = (name, bytes) => (target.test(name) ? reply(bytes) : new Response(bytes));
    expect(await site.install({ HEKATE_VERSION: "2.0.0" })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(installed(box)).toBe(OLD);
    expect(readdirSync(folderOf(box))).toEqual(["hekate"]);
  }
});

test("the script does nothing when it is cut off after any line", async () => {
  await using box = await createSandbox();
  using site = serveRelease(box);
  const lines = readFileSync(script, "utf8").trimEnd().split("\n");
  for (let length = 1; length < lines.length; length++) {
    await box.exec(["sh"], { stdin: lines.slice(0, length).join("\n"), env: { HEKATE_DOWNLOAD_URL: site.url } });
  }
  expect(site.paths).toEqual([]);
  expect(existsSync(folderOf(box))).toBe(false);

  const whole = await box.exec(["sh"], { stdin: lines.join("\n") });
  expect(whole).toMatchObject({ code: 1, stderr: expect.stringContaining("set HEKATE_DOWNLOAD_URL") });
});

test("run from a checkout it compiles that, and an epic that is running goes on", async () => {
  await using world = await createWorld();
  const hekate = join(folderOf(world), "hekate");
  mkdirSync(folderOf(world), { recursive: true });
  copyFileSync(binary, hekate);
  const held = gate();
  const plan = world.planFile({
    first: { does: inTurn(put("first.txt"), held.before(handIn())) },
    second: { depends_on: ["first"] },
  });
  const running = world.start([hekate, "run", "--json", "--plan", plan]);
  await held.reached;

  const upgrade = await world.exec(["sh", script]);
  expect(upgrade).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`Installed hekate ${version} as ${hekate}`),
  });
  held.open();

  const { code, json } = await running.done;
  expect(code).toBe(0);
  expect(json.tasks.map(({ attempts }) => attempts.length)).toEqual([1, 1]);
  expect(await world.fileOn(json.branch, "second.txt")).toBe("second.txt\n");
});
