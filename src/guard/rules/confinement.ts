import { join, relative } from "node:path";
import { isWithin } from "../../system/files.ts";
import { type GuardContext, zoneOf } from "../context.ts";
import { display, SOME } from "../symbols.ts";
import type { Violation } from "./violation.ts";

const DEVICE = /^\/(dev\/(null|zero|stdout|stderr|tty|fd\/|pts\/|tcp\/|udp\/)|proc\/[^/]+\/fd\/)/;

const outside = (what: string, remedy?: string): Violation => ({ rule: "outside", what, remedy });

/** Keeps a run that Hekate started inside its worktree. A path whose start is unknown is allowed. */
export function checkChange(given: string, resolved: string, context: GuardContext): Violation | undefined {
  if (!given.startsWith("/") || DEVICE.test(given)) return undefined;
  const { project, checkout } = context.bounds();
  const path = resolved.endsWith(`/${SOME}`) ? resolved.slice(0, -2) || "/" : resolved;
  const zone = zoneOf(path, context);
  if (zone === "temporary") return undefined;
  if (!project) return outside(`changes ${display(path)}`, "This run only reads: put what you found in your answer.");
  if (zone === "project") {
    const gitDir = join(project, ".git");
    const holdsWork = path === gitDir || ["hekate", "objects"].some((name) => isWithin(path, join(gitDir, name)));
    return holdsWork
      ? outside("changes the part of .git that Hekate saves your work with", "Use git's own commands.")
      : undefined;
  }
  if (zone === "checkout" && checkout && !isWithin(path, join(checkout, ".git"))) {
    const remedy = `Make the change in your own worktree, at ${display(join(project, relative(checkout, path)))}.`;
    return outside(`changes ${display(path)}, which is in the user's checkout`, remedy);
  }
  return outside(`changes ${display(path)}, which is outside your worktree (${project})`);
}
