import { readEvents } from "../../actions/logs.ts";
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
  async run(args, context) {
    const query = { epic: args.epic, since: readSince(args.since), after: 0 };
    const output = jsonStream(args.json && !args.follow ? "list" : "lines");
    for (;;) {
      const { epic, events } = await readEvents(context, query);
      await output.write(events.map((event) => JSON.stringify(event)));
      // The full id, because a prefix could become ambiguous while this follows.
      query.epic = epic;
      query.after = events.at(-1)?.id ?? query.after;
      if (events.length > 0) continue;
      if (!args.follow) return output.end();
      await Bun.sleep(POLL_MS);
    }
  },
});
