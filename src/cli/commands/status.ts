import { readStatus, watchStatus } from "../../actions/status.ts";
import { printStatusline } from "../../reporting/statusline.ts";
import { badInput, EXIT } from "../../system/errors.ts";
import { epicArgument } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { follow } from "../follow.ts";
import { printJson, printStyled } from "../output.ts";
import { liveView } from "../view/live.ts";
import { pageFor } from "../view/page.ts";
import { statusLines } from "../view/status.ts";

export const statusCommand = command({
  summary: "Show what needs you, the epics and their tasks, and the providers",
  examples: ["hekate status", "hekate status --watch", "hekate status oauth --json"],
  args: {
    epic: { type: "positional", required: false, description: "Show only this epic" },
    watch: { type: "boolean", alias: "w", description: "Keep it up to date, until Ctrl-C or the named epic's end" },
    all: { type: "boolean", description: "List every epic of every repository, however old" },
    ...jsonFlag,
  },
  async run({ epic, all, watch, json }, context) {
    if (watch && json) {
      throw badInput("--watch and --json exclude each other", "hekate events --follow prints each change as JSON");
    }
    if (watch) {
      process.once("SIGINT", () => process.exit(EXIT.done));
      return watchStatus({ ...context, onStatus: liveView(process.stdout).show }, { epic, all, forPerson: true });
    }
    const status = await readStatus(context, { epic, all, forPerson: !json });
    return json ? printJson(status) : printStyled(statusLines(pageFor(process.stdout), status).join("\n"));
  },
});

export const waitCommand = command({
  summary: "Follow an epic until it can go no further without you",
  examples: ["hekate wait oauth", "hekate wait --json"],
  args: { ...epicArgument, ...jsonFlag },
  run: ({ epic, json }, context) => follow(context, epic, json),
});

export const statuslineCommand = command({
  summary: "Print one line for Claude Code's status line",
  examples: ["hekate statusline"],
  args: {},
  run: printStatusline,
});
