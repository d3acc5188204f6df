import { findLessons, forget, remember } from "../../actions/memory.ts";
import { formatDuration } from "../../system/clock.ts";
import { badInput } from "../../system/errors.ts";
import { count, oneLine } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, narrate, report } from "../output.ts";
import { choice } from "../parse.ts";

const ACTIONS = ["list", "search", "add", "forget"] as const;
const OPERANDS: Record<string, string> = { search: '"words or an error"', add: '"what to know"', forget: "ID" };

export default command({
  summary: "List, search, add or forget what agents have learned in this repository",
  examples: [
    "hekate memory list",
    "hekate memory search \"Cannot find module 'pg'\"",
    "hekate memory add 'Run `npm run codegen` after a change to schema.graphql'",
    'hekate memory add "Start the database first" --error ECONNREFUSED --command "npm test"',
    "hekate memory forget 3fa9",
  ],
  args: {
    action: { type: "positional", required: false, valueHint: ACTIONS.join("|"), description: "By default, list" },
    text: { type: "positional", required: false, description: "What to search for or add, or the id to forget" },
    error: { type: "string", valueHint: "TEXT", description: "add: give the lesson after an error like this" },
    command: { type: "string", valueHint: "CMD", description: "add: give the lesson before this command" },
    limit: { type: "string", valueHint: "N", description: "list, search: how many to show (50; 0 for all)" },
    ...jsonFlag,
  },
  async run(args, context) {
    const { text = "", limit = "50", json } = args;
    const action = choice("action of hekate memory", args.action ?? "list", ACTIONS);
    checkUsage(action, text, limit, args.error ?? args.command);
    if (action === "add" || action === "forget") {
      const { document, sentence } = await (action === "add"
        ? remember(context, { advice: text, error: args.error, command: args.command })
        : forget(context, { prefix: text }));
      return report(json, document, `${action === "add" ? "Added" : "Forgot"} ${document.id}: ${sentence}`);
    }
    const all = await findLessons(context, action === "search" ? { search: text } : {});
    const shown = all.slice(0, Number(limit) || Infinity);
    const none = action === "list" ? "No lessons yet in this repository." : "No lesson matches.";
    const lessons = shown.map(({ document }) => document);
    report(json, { lessons, total: all.length }, all.length > 0 ? tableOf(shown) : none);
    if (shown.length < all.length) narrate.log(`${count(all.length - shown.length, "more lesson")}: add --limit 0`);
  },
});

function checkUsage(action: string, text: string, limit: string, trigger: string | undefined): void {
  const operand = OPERANDS[action];
  if (operand && !oneLine(text)) {
    throw badInput(`hekate memory ${action} needs an argument`, `hekate memory ${action} ${operand}`);
  }
  if (!operand && text) throw badInput("hekate memory list takes no text", "use hekate memory search");
  if (trigger !== undefined && action !== "add") {
    throw badInput("--error and --command go only with add", "see hekate memory --help");
  }
  if (!/^\d+$/.test(limit))
    throw badInput(`--limit must be a whole number, not "${oneLine(limit, 40)}"`, "0 shows all");
}

function tableOf(lessons: Awaited<ReturnType<typeof findLessons>>): string {
  const rows = lessons.map(({ document: { id, state, learned_at, hits, helped }, sentence }) => {
    return [id, state, formatDuration(Date.now() - Date.parse(learned_at)), `${hits}`, `${helped}`, sentence];
  });
  return columns([["ID", "STATE", "AGE", "HITS", "HELPED", "LESSON"], ...rows]);
}
