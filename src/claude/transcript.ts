// Claude Code keeps each session as a file of JSON lines. The format is its own and changes between versions, so a
// line that is not understood is skipped.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import * as v from "valibot";
import { paths } from "../config/paths.ts";
import { SECOND } from "../system/clock.ts";
import { orUndefined } from "../system/errors.ts";
import { namesIn, parseJson } from "../system/files.ts";

const MEGABYTE = 1024 * 1024;

const text = v.fallback(v.optional(v.string()), undefined);
const flag = v.fallback(v.boolean(), false);

const blockSchema = v.object({
  type: v.string(),
  text,
  id: text,
  name: text,
  tool_use_id: text,
  content: text,
  input: v.fallback(v.optional(v.object({ plan: text })), undefined),
});
const plainText = v.pipe(
  v.string(),
  v.transform((text): unknown => [{ type: "text", text }]),
  v.array(blockSchema),
);

const entrySchema = v.object({
  type: v.string(),
  uuid: text,
  parentUuid: v.nullish(v.string()),
  timestamp: text,
  cwd: text,
  isSidechain: flag,
  isMeta: flag,
  isApiErrorMessage: flag,
  message: v.fallback(v.optional(v.object({ content: v.union([plainText, v.array(blockSchema)]) })), undefined),
  quotaLimits: v.fallback(v.optional(v.object({ resetsAt: v.number() })), undefined),
});
type Entry = v.InferOutput<typeof entrySchema>;

/** The entries in the last `bytes` of the file, without those of subagents. */
async function entriesOf(path: string, bytes: number): Promise<Entry[]> {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) return [];
  const tail = await Bun.file(path)
    .slice(Math.max(0, stat.size - bytes))
    .text();
  return tail.split("\n").flatMap((line) => {
    const { success, output } = v.safeParse(entrySchema, parseJson(line));
    return success && !output.isSidechain ? [output] : [];
  });
}

/** Follows the parent links back from the last message. Rewound and compacted messages are not on that chain. */
function currentChain(entries: Entry[]): Entry[] {
  const known = new Set(entries.map(({ uuid }) => uuid));
  let wanted: Entry["parentUuid"];
  const chain = entries.toReversed().filter(({ uuid, parentUuid, message }) => {
    if (wanted === undefined ? !message : uuid !== wanted) return false;
    // Where a link is missing, the message before it in the file is the best guess.
    wanted = parentUuid && !known.has(parentUuid) ? undefined : parentUuid;
    return true;
  });
  return chain.reverse();
}

/** Claude Code stores these as user messages, though the user did not write them. */
const INJECTED_TEXT =
  /<(system-reminder|local-command-\w+|bash-std(?:out|err)|task-notification|command-message)>[\s\S]*?<\/\1>/g;

export type Turn = { speaker: "user" | "assistant"; text: string; cwd: string | undefined };

/** What was said up to a time, with proposed plans and the user's answers to questions, but no other tool's output. */
export async function conversationIn(path: string, until: number): Promise<Turn[]> {
  const entries = await entriesOf(path, 32 * MEGABYTE);
  const questions = new Set<string | undefined>();
  const earlier = entries.filter(({ timestamp = "" }) => !(Date.parse(timestamp) > until));
  return currentChain(earlier).flatMap(({ type, message, cwd, isMeta, isApiErrorMessage }) => {
    if ((type !== "user" && type !== "assistant") || isMeta || isApiErrorMessage) return [];
    const parts = (message?.content ?? []).map((block) => {
      if (block.name === "AskUserQuestion") questions.add(block.id);
      if (block.type === "tool_result") return questions.has(block.tool_use_id) ? block.content : undefined;
      return block.name === "ExitPlanMode" ? block.input?.plan : block.text;
    });
    const text = parts.join("\n").replace(INJECTED_TEXT, "").trim();
    return text ? [{ speaker: type, text, cwd }] : [];
  });
}

/** When the subscription's limit resets, if the session's last message is the refusal that says so. */
export async function limitResetIn(path: string): Promise<number | undefined> {
  const last = (await entriesOf(path, MEGABYTE)).findLast(({ message }) => message);
  return last?.quotaLimits && last.quotaLimits.resetsAt * SECOND;
}

export type Session = { id: string; cwd: string };

/** Claude Code cuts a project folder's name here, and adds a hash. */
const LONGEST_NAME = 200;

/** The latest session that `wanted` accepts, that ran in this folder or below it, and that has a message. */
export async function latestSession(top: string, wanted: (id: string) => boolean): Promise<Session | undefined> {
  const projects = join(paths.claudeDir(), "projects");
  const prefix = top.replace(/[^A-Za-z0-9]/g, "-").slice(0, LONGEST_NAME);
  const files = (existsSync(projects) ? readdirSync(projects) : [])
    .filter((name) => name.startsWith(prefix))
    .flatMap((name) => [...new Bun.Glob("*.jsonl").scanSync({ cwd: join(projects, name), absolute: true })])
    .map((path) => ({ path, id: basename(path, ".jsonl"), at: statSync(path).mtimeMs }))
    .sort((a, b) => b.at - a.at);
  for (const { path, id } of files) {
    // The name alone cannot tell /src/app/web from /src/app-web.
    const cwd = wanted(id) && (await entriesOf(path, 4 * MEGABYTE)).find(({ message }) => message)?.cwd;
    if (cwd && join(cwd, "/").startsWith(join(top, "/"))) return { id, cwd };
  }
  return undefined;
}

export function deleteTranscript(sessionId: string): void {
  const projects = join(paths.claudeDir(), "projects");
  for (const project of namesIn(projects))
    for (const name of [`${sessionId}.jsonl`, sessionId])
      orUndefined(() => rmSync(join(projects, project, name), { recursive: true }));
}
