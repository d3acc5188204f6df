/** The tool through which a model gives the answer that `--json-schema` asks for. Calling it ends the turn. */
export const ANSWER_TOOL = "StructuredOutput";
