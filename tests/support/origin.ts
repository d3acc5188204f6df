// Gives a sandbox a bare `origin`, and a colleague's clone of it.

import { join } from "node:path";
import { writeFiles } from "./sandbox.ts";

export async function addOrigin(box) {
  const [bare, clone] = ["origin.git", "colleague"].map((name) => join(box.dir, name));
  await box.git("init", "-q", "--bare", "-b", "main", bare);
  await box.git("remote", "add", "origin", bare);
  await box.git("push", "-q", "-u", "origin", "main");
  await box.git("clone", "-q", bare, clone);

  const colleague = (...args) => box.git("-C", clone, ...args);
  async function onBranch(branch, subject, change) {
    await colleague("fetch", "-q");
    await colleague("checkout", "-q", "--detach", `origin/${branch}`);
    await change();
    await colleague("add", "-A");
    await colleague("commit", "-q", "-m", subject);
    await colleague("push", "-q", "origin", `HEAD:${branch}`);
  }
  return {
    bare,
    git: (...args) => box.git("-C", bare, ...args),
    /** A colleague pushes a commit. */
    push: (branch, files, subject = "Change files") => onBranch(branch, subject, () => writeFiles(clone, files)),
    squash: (from, into, subject) =>
      onBranch(into, subject, () => colleague("merge", "-q", "--squash", `origin/${from}`)),
  };
}
