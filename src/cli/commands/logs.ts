import { readLog } from "../../actions/logs.ts";
import { entriesOf, withWholeOutput } from "../../reporting/log-reader.ts";
import { parseJson } from "../../system/files.ts";
import { timing } from "../../system/timing.ts";
import { epicOrTaskArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { jsonStream, narrate, writeOut } from "../output.ts";
import { conversation } from "../view/conversation.ts";
import { pageFor } from "../view/page.ts";

const POLL_MS = 150;

function writerFor(json: boolean, follow: boolean, full: boolean) {
  if (json) {
    const stream = jsonStream(follow ? "lines" : "list");
    // A process that was killed may have left half a line.
    return {
      ...stream,
      write: (lines: string[]) => stream.write(lines.filter((line) => parseJson(line)).map(withWholeOutput)),
    };
  }
  const render = conversation(pageFor(process.stdout), full);
  // A pipe leads to a pager or a search, which can take megabytes.
  const whole = full || !process.stdout.isTTY;
  const textOf = (lines: string[]) => (whole ? lines.map(withWholeOutput) : lines).flatMap(entriesOf).flatMap(render);
  return { write: (lines: string[]) => writeOut([...textOf(lines), ""].join("\n")), end() {} };
}

export default command({
  summary: "Show a task's log as a conversation, or an epic's own",
  examples: ["hekate logs oauth.tokens", "hekate logs tokens --follow"],
  args: {
    ...epicOrTaskArgument,
    follow: { type: "boolean", alias: "f", description: "Go on, across attempts, until the task ends or needs you" },
    full: { type: "boolean", description: "Show each check's whole output, and up to 8,000 characters of all else" },
    json: { ...jsonFlag.json, description: "Print the raw events: a list, or with --follow JSON lines" },
  },
  async run({ id, json = false, follow = false, full = false }, context) {
    const output = writerFor(json, follow, full);
    let page = await readLog(context, { id, reconcile: true });
    let reconciledAt = Date.now();
    for (let offset = 0; page.next > offset || (follow && page.growing); ) {
      await output.write(page.lines);
      if (page.next === offset) await Bun.sleep(POLL_MS);
      offset = page.next;
      const reconcile = Date.now() - reconciledAt >= timing().heartbeat;
      if (reconcile) reconciledAt = Date.now();
      page = await readLog(context, { id: page.id, offset, reconcile });
    }
    await output.end();
    if (page.whyEmpty) narrate.log(page.whyEmpty);
  },
});
