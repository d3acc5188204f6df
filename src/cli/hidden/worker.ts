import { pollAlerts } from "../../alerts/dispatch.ts";
import { work } from "../../workers/main.ts";
import { command } from "../command.ts";
import { openForBackground } from "../context.ts";

export default command({
  summary: "Be the worker that holds this claim",
  examples: [],
  args: { id: { type: "positional", required: true } },
  async run({ id }) {
    const { db, config } = openForBackground("worker");
    using _alerts = pollAlerts(db, config);
    await work(db, config, id);
  },
});
