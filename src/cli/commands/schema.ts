import { jsonSchemaOf, SCHEMA_NAMES } from "../../setup/json-schema.ts";
import { command } from "../command.ts";
import { printJson } from "../output.ts";
import { choice } from "../parse.ts";

export default command({
  summary: "Print the JSON Schema of the config, of .hekate.toml or of a plan",
  examples: ["hekate schema plan > plan.schema.json", "hekate schema config", "hekate schema repo"],
  args: {
    file: { type: "positional", required: false, valueHint: SCHEMA_NAMES.join("|"), description: "By default config" },
    json: { type: "boolean", description: "Changes nothing: a schema is always JSON" },
  },
  run: ({ file = "config" }) => printJson(jsonSchemaOf(choice("schema", file, SCHEMA_NAMES))),
});
