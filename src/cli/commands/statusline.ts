import { printStatusline } from "../../reporting/statusline.ts";
import { command } from "../command.ts";

export default command({
  summary: "Print one line for Claude Code's status line",
  examples: ["hekate statusline"],
  args: {},
  run: printStatusline,
});
