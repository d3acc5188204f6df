// A request's context: the conversation that led to it, and the files and issues that either mentions.

import * as v from "valibot";
import { conversationIn, type Turn } from "../claude/transcript.ts";
import type { Config } from "../config/config.ts";
import { mayLeave, mayServe, providerLimitOf } from "../providers/repo-access.ts";
import { messageOf } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { clipMiddle, paragraphs } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Plan } from "../tasks/plan.ts";
import { filesToCopy } from "../worktrees/set-up.ts";
import { type Attachment, attachmentsOf, showAttachments } from "./attachments.ts";
import { plannerEndpoint } from "./endpoint.ts";
import { rootMentions } from "./mentions.ts";

/** In characters. */
const BUDGET = { planner: 60_000, turn: 12_000, agents: 8000 };

export type RequestContext = { turns: Turn[]; attachments: Attachment[]; remarks: string[] };

const storedSchema = v.object({
  turns: v.array(v.object({ speaker: v.picklist(["user", "assistant"]), text: v.string() })),
  attachments: v.array(v.object({ name: v.string(), text: v.string(), committed: v.boolean() })),
  remarks: v.array(v.string()),
});

/** As JSON for another machine, with no more of the conversation than a planner is shown. */
export function storedContext({ turns, ...rest }: RequestContext): string {
  const kept: Omit<Turn, "cwd">[] = [];
  let room = BUDGET.planner;
  for (const { speaker, text } of turns.toReversed()) {
    if (room < 0) break;
    const said = clipMiddle(redact(text), BUDGET.turn);
    room -= said.length;
    kept.unshift({ speaker, text: said });
  }
  return JSON.stringify({ ...rest, turns: kept });
}

/** The context of the request with which the epic began. */
export async function firstContextOf(config: Config, epic: Epic): Promise<RequestContext> {
  if (!epic.requestContext) return requestContextOf(config, epic);
  const { turns, ...rest } = v.parse(storedSchema, JSON.parse(epic.requestContext));
  return { ...rest, turns: turns.map((turn) => ({ ...turn, cwd: undefined })) };
}

type ContextInput = Pick<Epic, "repo" | "gitDir" | "base" | "request" | "providers"> &
  Partial<
    Pick<Epic, "transcript" | "createdAt" | "searchPath" | "recipe" | "runsOn" | "submittedBy" | "providerLimit">
  >;

/** A session may have changed into another repository, and a mention may lead to one. Its own `[repos]` rule applies. */
function sharingRule(config: Config, input: ContextInput): (path: string) => boolean {
  const at = (path: string) => ({ repo: path, gitDir: path });
  const names = [...input.providers, plannerEndpoint(config)?.name].filter((name) => name !== undefined);
  // On another machine it may be read by any provider that the epic's limit allows.
  const readers = input.runsOn ? input.providerLimit : names.filter((name) => mayServe(config, name, input));
  return (path) =>
    (!input.runsOn || mayLeave(config, at(path))) &&
    (readers ? readers.every((name) => mayServe(config, name, at(path))) : providerLimitOf(config, at(path)) === null);
}

export async function requestContextOf(config: Config, input: ContextInput): Promise<RequestContext> {
  const { repo, transcript, createdAt = Date.now() } = input;
  const mayShare = sharingRule(config, input);
  const unread: string[] = [];
  const all = await conversationIn(transcript ?? "", createdAt).catch((error) => {
    unread.push(`The conversation was left out: ${messageOf(error)}.`);
    return [];
  });
  const turns = all.filter(({ cwd = repo }) => mayShare(cwd));
  const typed = turns.filter(({ speaker }) => speaker === "user").slice(-20);
  const latestFirst = typed.map(({ text, cwd = repo }) => rootMentions(text, cwd, repo)).reverse();
  const staying = input.runsOn && input.recipe ? await filesToCopy({ repo, recipe: input.recipe }) : [];
  const source = { ...input, mayShare, staying, committedOnly: Boolean(input.submittedBy) };
  const found = await attachmentsOf(config, source, input.request, latestFirst.join("\n"));
  return { turns, attachments: found.attachments, remarks: [...unread, ...found.remarks] };
}

/** As many of the latest turns as fit. */
export function showConversation(turns: Turn[], budget = BUDGET.planner): string {
  const shown: string[] = [];
  let room = budget;
  for (const { speaker, text } of turns.toReversed()) {
    const said = clipMiddle(redact(text), Math.min(BUDGET.turn, budget / 2));
    room -= said.length;
    shown.unshift(room < 0 ? "[earlier turns are left out]" : `${speaker === "user" ? "User" : "Assistant"}: ${said}`);
    if (room < 0) break;
  }
  return paragraphs(...shown);
}

/** The planner's plan, with its brief made whole. With no conversation to draw on, its "decisions" are its own guesses. */
export function withBrief(context: RequestContext, plan: Plan): Plan {
  const guessed = context.turns.length === 0 && plan.brief && !saysNone(plan.brief) ? [plan.brief] : [];
  const assumptions = [...(plan.assumptions ?? []), ...guessed];
  const brief = briefFrom(context, guessed.length > 0 ? "" : plan.brief);
  return { ...plan, brief: brief || undefined, assumptions: assumptions.length > 0 ? assumptions : undefined };
}

const saysNone = (text: string) => /^\W*none\W*$/i.test(text);

/**
 * The brief for agents and reviewers: the decisions, and attachments that are not in their worktree. If the planner
 * listed no decisions, the end of the conversation is used instead.
 */
export function briefFrom({ turns, attachments }: RequestContext, decisions: string | undefined): string {
  const decided = decisions === undefined ? showConversation(turns, BUDGET.agents) : redact(decisions);
  const unseen = attachments.filter(({ committed }) => !committed);
  return paragraphs(!saysNone(decided) && decided, showAttachments(unseen));
}
