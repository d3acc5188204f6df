import { fetchSecret } from "../../system/secret-socket.ts";
import { command } from "../command.ts";
import { print } from "../output.ts";

export default command({
  summary: "Claude Code's key helper: print the key of the run that wrote this ticket",
  examples: [],
  args: { ticket: { type: "positional", required: true } },
  run: async ({ ticket }) => print(await fetchSecret(ticket)),
});
