import { join, relative } from "node:path";
import { isWithin } from "../../system/files.ts";
import { type GuardContext, zoneOf } from "../context.ts";
import { SOME, spell } from "../symbols.ts";
import type { Violation } from "./violation.ts";

const DEVICE = /^\/(dev\/(null|zero|stdout|stderr|tty|fd\/|pts\/|tcp\/|udp\/)|proc\/[^/]+\/fd\/)/;

/** For a run that Hekate started. A path that is unknown from its very start is let by. */
export function objectToChange(given: string, resolved: string, scene: GuardContext): Violation | undefined {
  if (!given.startsWith("/") || DEVICE.test(given)) return undefined;
  const { project, checkout } = scene.bounds();
  const path = resolved.endsWith(`/${SOME}`) ? resolved.slice(0, -2) || "/" : resolved;
  const zone = zoneOf(path, scene);
  if (zone === "temporary") return undefined;
  if (!project) {
    return {
      rule: "outside",
      what: `changes ${spell(path)}`,
      remedy: "This run only reads: put what you found in your answer.",
    };
  }
  if (zone === "project") {
    if (!isWithin(path, join(project, ".git"))) return undefined;
    return {
      rule: "outside",
      what: "changes .git, which ties your worktree to the repository",
      remedy: "Use git's own commands.",
    };
  }
  if (zone === "checkout" && checkout && !isWithin(path, join(checkout, ".git"))) {
    const remedy = `Make the change in your own worktree, at ${spell(join(project, relative(checkout, path)))}.`;
    return { rule: "outside", what: `changes ${spell(path)}, which is in the user's checkout`, remedy };
  }
  return { rule: "outside", what: `changes ${spell(path)}, which is outside your worktree (${project})` };
}
