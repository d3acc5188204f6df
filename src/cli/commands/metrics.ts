import { readMetrics } from "../../actions/report.ts";
import { command } from "../command.ts";
import { print } from "../output.ts";

export default command({
  summary: "Print Prometheus metrics",
  examples: ["hekate metrics", "hekate metrics | promtool check metrics"],
  args: {},
  run: async (_args, context) => print((await readMetrics(context, {})).trimEnd()),
});
