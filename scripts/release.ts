// `npm run release [-- SYSTEM…]` writes to dist/release/ all that install.sh downloads, and install.sh itself.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile, root } from "./compile.ts";

/** As install.sh names them. */
export const SYSTEMS = ["linux-x64", "linux-arm64", "linux-x64-musl", "linux-arm64-musl", "darwin-x64", "darwin-arm64"];

type Release = {
  folder: string;
  systems: string[];
  /** Writes the binary for a system. */
  build(system: string, outfile: string): void;
  /** The page under which GitHub serves this repository's releases. */
  address?: string | undefined;
};

export function writeRelease({ folder, systems, build, address = "" }: Release): void {
  const unknown = systems.find((system) => !SYSTEMS.includes(system));
  if (unknown) throw new Error(`there is no system ${unknown}; choose among ${SYSTEMS.join(", ")}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });

  const sums = systems.map((system) => {
    const name = `hekate-${system}.tar.gz`;
    archive(join(folder, name), (outfile) => build(system, outfile));
    return `${Bun.SHA256.hash(readFileSync(join(folder, name)), "hex")}  ${name}\n`;
  });
  writeFileSync(join(folder, "SHA256SUMS"), sums.join(""));
  const installer = readFileSync(join(root, "install.sh"), "utf8").replace(
    "releases=''",
    () => `releases='${address}'`,
  );
  writeFileSync(join(folder, "install.sh"), installer, { mode: 0o755 });
}

function archive(path: string, build: (outfile: string) => void): void {
  const stage = mkdtempSync(join(tmpdir(), "hekate-release-"));
  try {
    build(join(stage, "hekate"));
    // Without this, the tar of macOS adds a file of attributes.
    const env = { ...process.env, COPYFILE_DISABLE: "1" };
    const tar = Bun.spawnSync(["tar", "-czf", path, "-C", stage, "hekate", "-C", root, "LICENSE"], { env });
    if (!tar.success) throw new Error(`writing ${path} failed:\n${tar.stderr}`);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

if (import.meta.main) {
  const folder = join(root, "dist", "release");
  const chosen = process.argv.slice(2);
  const possible = SYSTEMS.filter((system) => system !== "darwin-x64" || Bun.which("codesign"));
  if (chosen.length === 0 && possible.length < SYSTEMS.length)
    console.error("Leaving out darwin-x64, which only a Mac can sign");
  writeRelease({
    folder,
    systems: chosen.length > 0 ? chosen : possible,
    address: process.env.HEKATE_RELEASES_URL,
    build(system, outfile) {
      console.error(`Compiling for ${system}`);
      compile({ outfile, target: `bun-${system}` });
    },
  });
  console.log(folder);
}
