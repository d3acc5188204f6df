import { summarise } from "../../sessions/summarise.ts";
import { logError } from "../../store/error-log.ts";
import { getTask } from "../../tasks/tasks.ts";
import { command } from "../command.ts";
import { openForBackground } from "../context.ts";

const word = { type: "positional", required: true } as const;

export default command({
  summary: "Turn what a session said up to a time into lessons",
  examples: [],
  args: { id: word, cwd: word, transcript: word, until: word, task: { type: "positional", required: false } },
  async run({ id, cwd, transcript, until, task }) {
    const { db, config } = openForBackground("summary");
    const about = task ? getTask(db, String(task)) : undefined;
    await summarise(db, config, { id, cwd, transcript }, Number(until), about).catch((error) =>
      logError("summary", error),
    );
  },
});
