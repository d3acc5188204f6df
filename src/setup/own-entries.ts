// Hekate's entries in a Claude Code settings file: finding them, putting them in and taking them out.
import { basename } from "node:path";
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser/lib/esm/main.js";
import * as v from "valibot";
import { completionHookEntry } from "../claude/completion-hook.ts";
import { HOOK_EVENTS, userHookEntry } from "../claude/hook-entries.ts";
import { SELF } from "../system/self.ts";
import { shellQuote } from "../system/text.ts";
import { withAppended, withRemoved, withReplaced } from "./json-edit.ts";
import { settingsTree } from "./settings-file.ts";

export const JUDGES = ["prompt", "agent"] as const;
export type Extras = { statusLine?: boolean | undefined; stopJudge?: (typeof JUDGES)[number] | undefined };

const entrySchema = v.object({
  type: v.string(),
  command: v.optional(v.string(), ""),
  args: v.optional(v.array(v.string())),
  prompt: v.optional(v.string(), ""),
  timeout: v.optional(v.number()),
});
type Entry = v.InferOutput<typeof entrySchema>;

/** `narrowed`: its group has a matcher, so it misses some of the event's calls. */
export type OwnHook = Entry & { event: string; node: Node; narrowed: boolean };

/** Whether the entry runs a Hekate binary, at any path, with `word` as its only argument. */
function runsHekate({ command, args }: Entry, word: string): boolean {
  const isHekate = (program: string) => program === SELF || /^hekate(-(linux|darwin)[\w-]*)?$/.test(basename(program));
  if (args) return args.join(" ") === word && isHekate(command);
  const [, single, double, bare] =
    new RegExp(`^(?:'((?:[^']|'\\\\'')*)'|"([^"]*)"|(\\S+)) ${word}$`).exec(command) ?? [];
  return isHekate(single?.replaceAll("'\\''", "'") ?? double ?? bare ?? "");
}

export const isModelHook = ({ type }: Entry) => type !== "command";

export function ownHooks(text: string): OwnHook[] {
  const events = findNodeAtLocation(settingsTree(text), ["hooks"])?.children ?? [];
  return events.flatMap(({ children: [event, groups] = [] }) =>
    (groups?.children ?? []).flatMap((group) => {
      const narrowed = !["", "*", undefined].includes(findNodeAtLocation(group, ["matcher"])?.value);
      return (findNodeAtLocation(group, ["hooks"])?.children ?? []).flatMap((node) => {
        const { success, output } = v.safeParse(entrySchema, getNodeValue(node));
        const isOwn =
          success && (isModelHook(output) ? output.prompt.startsWith("Hekate's ") : runsHekate(output, "hook"));
        return isOwn ? [{ ...output, event: String(event?.value), node, narrowed }] : [];
      });
    }),
  );
}

export function statusLineIn(text: string): { node: Node; own: boolean } | undefined {
  const node = findNodeAtLocation(settingsTree(text), ["statusLine"]);
  const entry = v.safeParse(entrySchema, node && getNodeValue(node));
  return node && { node, own: entry.success && !entry.output.args && runsHekate(entry.output, "statusline") };
}

export function withoutHekate(text: string): string {
  const bare = withoutHooks(text, () => true);
  const statusLine = statusLineIn(bare);
  return statusLine?.own ? withRemoved(bare, statusLine.node) : bare;
}

function withoutHooks(text: string, unwanted: (hook: OwnHook) => boolean): string {
  const hook = ownHooks(text).find(unwanted);
  return hook ? withoutHooks(withRemoved(text, nodeToRemove(hook.node)), unwanted) : text;
}

/** The entry, or the outermost of its group, its event and `hooks` that removing it would leave empty. */
function nodeToRemove(entry: Node): Node {
  const group = entry.parent?.parent?.parent;
  const groups = group?.parent;
  const hooks = groups?.parent?.parent;
  if (!group || entry.parent?.children?.length !== 1) return entry;
  if (groups?.children?.length !== 1) return group;
  return hooks?.children?.length === 1 ? hooks : groups;
}

/** Adds what is missing and corrects what is out of date. A correct entry is not touched. */
export function withHekate(original: string, binary: string, { statusLine, stopJudge }: Extras = {}): string {
  let text = withoutHooks(original, (hook) =>
    isModelHook(hook) ? !hook.event.endsWith("Stop") : !HOOK_EVENTS.some((event) => event === hook.event),
  );
  for (const event of HOOK_EVENTS) {
    const wanted = userHookEntry(binary, event);
    const isHere = (hook: OwnHook) => hook.event === event && !isModelHook(hook);
    const [hook, ...more] = ownHooks(text).filter(isHere);
    const isSound = hook?.args && !hook.narrowed && more.length === 0 && (hook.timeout ?? Infinity) >= wanted.timeout;
    text = isSound ? withCommand(text, hook.node, binary) : withHook(withoutHooks(text, isHere), event, wanted);
  }

  if (stopJudge && !ownHooks(text).some(({ type }) => type === stopJudge)) {
    text = withHook(withoutHooks(text, isModelHook), "Stop", completionHookEntry(stopJudge));
  }
  const command = `${shellQuote(binary)} statusline`;
  const present = statusLineIn(text);
  if (present?.own) return withCommand(text, present.node, command);
  return statusLine && !present
    ? withAppended(text, settingsTree(text), { type: "command", command }, "statusLine")
    : text;
}

function withCommand(text: string, entry: Node, command: string): string {
  const node = findNodeAtLocation(entry, ["command"]);
  return node && node.value !== command ? withReplaced(text, node, command) : text;
}

function withHook(text: string, event: string, entry: object): string {
  const root = settingsTree(text);
  const group = { hooks: [entry] };
  const hooks = findNodeAtLocation(root, ["hooks"]);
  const groups = findNodeAtLocation(root, ["hooks", event]);
  if (groups) return withAppended(text, groups, group);
  return hooks ? withAppended(text, hooks, [group], event) : withAppended(text, root, { [event]: [group] }, "hooks");
}
