import { openHome } from "../../actions/context.ts";
import { metricsText } from "../../reporting/metrics.ts";
import { command } from "../command.ts";
import { print } from "../output.ts";

export default command({
  summary: "Print Prometheus metrics",
  examples: ["hekate metrics", "hekate metrics | promtool check metrics"],
  args: {},
  async run() {
    const { db, config } = openHome();
    print((await metricsText(db, config)).trimEnd());
  },
});
