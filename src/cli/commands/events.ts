import { openHome } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { eventsAfter } from "../../store/events.ts";
import { readSince, sinceFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { jsonStream } from "../output.ts";

const POLL_MS = 200;

export default command({
  summary: "Print the event log as JSON lines",
  examples: ["hekate events --follow", "hekate events oauth --since 1h"],
  args: {
    epic: { type: "positional", required: false, description: "Only this epic's events" },
    follow: { type: "boolean", alias: "f", description: "Go on printing events as they happen" },
    ...sinceFlag,
    ...jsonFlag,
  },
  async run(args) {
    const since = readSince(args.since) ?? 0;
    const { db } = openHome();
    const epic = args.epic === undefined ? "" : (await findEpic(db, args.epic)).id;
    const output = jsonStream(args.json && !args.follow ? "list" : "lines");
    for (let after = 0; ; ) {
      const events = eventsAfter(db, after, { since, epic });
      await output.write(events.map((event) => JSON.stringify(event)));
      after = events.at(-1)?.id ?? after;
      if (events.length > 0) continue;
      if (!args.follow) return output.end();
      await Bun.sleep(POLL_MS);
    }
  },
});
