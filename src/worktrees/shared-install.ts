// An install runs once for each set of dependencies. The epic's other worktrees get a copy of what it made.

import { mkdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as v from "valibot";
import { paths } from "../config/paths.ts";
import { namesIn, parseJson, readIfPresent, writeAtomically } from "../system/files.ts";
import { lock, tryLock } from "../system/lock.ts";
import { removeFolder } from "../system/remove-folder.ts";
import { run } from "../system/run.ts";
import { timing } from "../system/timing.ts";
import type { ScriptResult, WorktreeContext } from "./run-script.ts";

/** `share` lists what the set-up made, if a copy of that is as good as running it. */
type Install = () => Promise<{ result: ScriptResult; share: string[] | undefined }>;

/** How many sets of dependencies are kept: the tip's, and those of tasks that change them. */
const MOST_KEPT = 3;

/** Null records that this install cannot be shared. */
const listSchema = v.nullable(v.array(v.string()));

const lockPath = (epic: string, fingerprint: string) => paths.lock(join(epic, `install-${fingerprint}`));

/** Returns the set-up's result, or undefined if a copy took its place. */
export async function installOnce(
  { project, worktree }: WorktreeContext,
  fingerprint: string,
  install: Install,
  signal: AbortSignal | undefined,
): Promise<ScriptResult | undefined> {
  const folder = join(paths.installs(project.id), fingerprint);
  const listFile = join(folder, "list.json");
  {
    using _first = await lock(lockPath(project.id, fingerprint), signal);
    const known = v.safeParse(listSchema, parseJson(readIfPresent(listFile) ?? ""));
    if (!known.success) {
      const { result, share } = await install();
      if (!result.passed) return result;
      const isPortable = share && !(await namesItsPlace(worktree, share));
      const saved = isPortable && (await copyAll(worktree, join(folder, "files"), share));
      writeAtomically(listFile, JSON.stringify(saved ? share : null));
      await removeOldInstalls(project.id);
      return result;
    }
    if (known.output && (await copyAll(join(folder, "files"), worktree, known.output))) return undefined;
  }
  return (await install()).result;
}

/** A virtual environment, or a link with an absolute target, would lead back into the worktree that made it. */
async function namesItsPlace(worktree: string, made: string[]): Promise<boolean> {
  if (made.length === 0) return false;
  const operands = made.map((path) => `./${path}`);
  const options = { cwd: worktree, timeoutMs: timing().git };
  const [text, links] = await Promise.all([
    run(["grep", "-rqF", "--", worktree, ...operands], options),
    run(["find", ...operands, "-lname", `*/${basename(worktree)}/*`, "-print", "-quit"], options),
  ]);
  return text.code !== 1 || links.code !== 0 || links.stdout !== "";
}

/** Copies on write where the file system can. False if it fails, as on a full disk, and then nothing is left. */
async function copyAll(from: string, to: string, made: string[]): Promise<boolean> {
  const flags = process.platform === "darwin" ? ["-Rpc"] : ["-a", "--reflink=auto"];
  for (const path of made) {
    const target = resolve(to, path);
    await removeFolder(target);
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    const { code } = await run(["cp", ...flags, resolve(from, path), target], { timeoutMs: timing().git });
    if (code === 0) continue;
    for (const each of made) await removeFolder(resolve(to, each));
    return false;
  }
  return true;
}

async function removeOldInstalls(epic: string): Promise<void> {
  const folderOf = (fingerprint: string) => join(paths.installs(epic), fingerprint);
  const madeAt = (fingerprint: string) => statSync(folderOf(fingerprint), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  for (const fingerprint of namesIn(paths.installs(epic))
    .sort((a, b) => madeAt(b) - madeAt(a))
    .slice(MOST_KEPT)) {
    using unused = tryLock(lockPath(epic, fingerprint));
    if (!unused) continue;
    rmSync(join(folderOf(fingerprint), "list.json"), { force: true });
    await removeFolder(folderOf(fingerprint));
  }
}
