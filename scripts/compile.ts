import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { recordProfiles } from "./profile.ts";

export const root = join(import.meta.dir, "..");
export const binary = join(root, "dist", "hekate");

const MAIN = "src/main.ts";

const FLAGS = [
  "--compile",
  "--bytecode",
  // Bytecode alone means CommonJS, in which consola dies at start.
  "--format=esm",
  // Splitting keeps the command line's code off the hook path.
  "--splitting",
  "--min-chunk-size=16384",
  "--minify",
  // Without these, the binary loads the .env and runs the bunfig.toml of whichever repository it is started in.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  // BullMQ's serialiser would otherwise look for a native addon outside the binary.
  '--define=process.env.MSGPACKR_NATIVE_ACCELERATION_DISABLED="true"',
];

/** Compiles one self-contained binary. It appears by a rename, so a running copy is never disturbed. */
export function compile({ entry = MAIN, outfile = binary, target = "" } = {}): void {
  const partial = `${outfile}.${process.pid}.partial`;
  mkdirSync(dirname(outfile), { recursive: true });
  // Beside the binary, which is the one place that is known to be writable.
  const scratch = mkdtempSync(`${resolve(outfile)}.profile-`);
  try {
    const flags = target ? [`--target=${target}`] : [];
    if (entry === MAIN) {
      // A first build, for this machine, shows what the hooks use. The second lays that out together, for any target.
      build(entry, partial, []);
      flags.push(...recordProfiles(partial, scratch).map((file) => `--bytecode-order=${file}`));
    }
    build(entry, partial, flags);
    signFor(target || `bun-${process.platform}-${process.arch}`, partial);
    renameSync(partial, outfile);
  } finally {
    for (const leftover of [scratch, partial]) rmSync(leftover, { recursive: true, force: true });
  }
}

/** Bun signs a binary for Apple silicon, but leaves one for Intel with a signature that is no longer valid. */
export function signFor(target: string, file: string, codesign = Bun.which("codesign")): void {
  if (!target.includes("darwin-x64")) return;
  if (!codesign) throw new Error(`a binary for ${target} must be signed by codesign: build it on a Mac`);
  for (const flags of [["--force", "--sign", "-"], ["--verify"]]) {
    const { success, stderr } = Bun.spawnSync([codesign, ...flags, file]);
    if (!success) throw new Error(`codesign ${flags[0]} failed:\n${stderr}`);
  }
}

function build(entry: string, outfile: string, flags: string[]): void {
  const argv = [process.execPath, "build", ...FLAGS, ...flags, entry, "--outfile", outfile];
  const { success, stderr } = Bun.spawnSync(argv, { cwd: root });
  if (!success) throw new Error(`compiling ${entry} failed:\n${stderr}`);
}

if (import.meta.main) {
  const outfile = resolve(process.argv[2] ?? binary);
  compile({ outfile });
  console.log(outfile);
}
