import { logError } from "../../store/error-log.ts";
import { syncBeads } from "../../workers/beads-sync.ts";
import { command } from "../command.ts";
import { openForBackground } from "../context.ts";

export default command({
  summary: "Sync the epics that use this .beads folder",
  examples: [],
  args: { dir: { type: "positional", required: true } },
  async run({ dir }) {
    const { db, config } = openForBackground("Beads");
    await syncBeads(db, config, dir).catch((error) => {
      logError("Beads", error);
      throw error;
    });
  },
});
