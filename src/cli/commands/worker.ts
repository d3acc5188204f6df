import { hostname } from "node:os";
import { resolve } from "node:path";
import * as v from "valibot";
import { withHome } from "../../config/paths.ts";
import { destination, whole } from "../../config/values.ts";
import { badInput } from "../../system/errors.ts";
import { slug } from "../../system/ids.ts";
import { oneLine } from "../../system/text.ts";
import { readFlag } from "../arguments.ts";
import { command } from "../command.ts";
import { reloading } from "../context.ts";
import { narrate } from "../output.ts";

export default command({
  summary: "Run other machines' checks and epics on this one, until it is stopped",
  examples: [
    "hekate worker --repo ~/src/app",
    "hekate worker --repo app --repo api --name build-box --checks 4 --epics 2",
  ],
  args: {
    repo: { type: "string", required: true, valueHint: "PATH", description: "A clone to serve; give it once for each" },
    name: { type: "string", valueHint: "NAME", description: "What others call it; by default the host's name" },
    checks: { type: "string", valueHint: "N", description: "Checks at once; by default as many as the cores can bear" },
    epics: { type: "string", valueHint: "N", description: "Epics at once; by default 1" },
  },
  async run(args, context, everyValue) {
    if (context.actor.kind === "agent")
      throw badInput("an agent cannot start a worker", "say what you need in your hand-off note");
    const name = readName(args.name ?? (slug(hostname().split(".")[0] ?? "", 63) || "worker"));
    const most = {
      checks: readFlag("checks", args.checks, v.optional(whole(0, 256)), "4"),
      epics: readFlag("epics", args.epics, v.optional(whole(0, 256), 1), "2"),
    };
    const folders = everyValue("repo").map((folder) => resolve(context.cwd, withHome(folder)));

    const stop = new AbortController();
    const hurry = new AbortController();
    // SIGHUP is left alone, since a handler would undo nohup.
    for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => (stop.signal.aborted ? hurry : stop).abort());

    // `hekate --help` loads every command, and has no use for BullMQ.
    const { runRemoteWorker } = await import("../../remote-worker/main.ts");
    const narration = { log: (text: string) => narrate.log(text), warn: (text: string) => narrate.warn(text) };
    await runRemoteWorker(context.db, reloading(context.config), {
      name,
      folders,
      most,
      stop: stop.signal,
      hurry: hurry.signal,
      ...narration,
    });
  },
});

function readName(typed: string): string {
  const { success, output } = v.safeParse(destination, typed);
  if (success && output !== "any" && output !== "here") return output;
  throw badInput(
    `"${oneLine(typed, 40)}" cannot be a worker's name`,
    'give --name letters, digits, dots and dashes, other than "any" and "here"',
  );
}
