import type { Provider } from "../config/providers.ts";
import type { Recipe } from "../config/recipe.ts";
import type { Repository } from "../git/repository.ts";
import { maxComplexityOf } from "../routing/complexity.ts";
import { bundlesIn } from "../shortcuts/headless.ts";
import { clip, oneLine, paragraphs } from "../system/text.ts";
import { section } from "../tasks/briefing.ts";
import { decisionsOf } from "../tasks/decisions.ts";
import type { Epic } from "../tasks/epics.ts";
import { type PlanTask, TASK_KINDS } from "../tasks/plan.ts";
import { statusOf, type Task } from "../tasks/tasks.ts";
import { showAttachments } from "./attachments.ts";
import type { RequestContext } from "./context.ts";
import { showConversation } from "./context.ts";
import { repoOverview } from "./repo-overview.ts";

const strings = { type: "array", items: { type: "string" } };

/** The schema sent to the model. It is looser than the plan's own schema, which gives better error messages. */
export const PLAN_FORM_SCHEMA = {
  type: "object",
  properties: {
    title: { type: "string" },
    brief: { type: "string" },
    assumptions: strings,
    question: { type: "string" },
    tasks: {
      type: "array",
      items: {
        type: "object",
        properties: {
          id: { type: "string" },
          title: { type: "string" },
          description: { type: "string" },
          complexity: { type: "integer" },
          kind: { type: "string", enum: TASK_KINDS },
          files: strings,
          acceptance: strings,
          depends_on: strings,
        },
        required: ["description", "complexity"],
      },
    },
  },
};

const rules = (
  hardest: number,
) => `Split it into tasks that coding agents will do in parallel, each in its own copy of the repository.

- An agent reads only its own task, so each description must stand alone: name the files, functions and behaviour.
- Each task must leave the project's tests passing, and brings the tests for its own change.
- Use as few tasks as give real parallelism. Make one depend on another only where it needs that one's code.
- List every file that each will change, shared ones too, such as an index, a manifest or a list of routes. Hekate orders the work by these lists, and a file that is left out causes a conflict, which takes longer.
- Give acceptance criteria that a reviewer can judge from the diff.
- Complexity: 1-3 is simple CRUD or config, 4-6 a feature with some logic, 7-8 several components, 9-10 architecture or a hard integration. Lower ones go to cheaper models.${hardest < 10 ? ` No model here can take more than ${hardest}, so split anything harder.` : ""}
- The kind is one of ${TASK_KINDS.join(", ")}. Only research may end with no change.
- List under "assumptions" each choice of yours that the user did not make and might make otherwise. They are shown to the user.
- If the epic could mean quite different things, and neither the repository nor a sensible default settles it, answer only {"question": "…"}. The user is asked, and may be asleep, so prefer an assumption.

Change nothing yourself. Answer with one JSON object:
{"title": "…", "tasks": [{"id": "short-name", "title": "…", "description": "…", "complexity": 4, "kind": "feature", "files": ["…"], "acceptance": ["…"], "depends_on": ["another-id"]}]}`;

const BRIEF_RULE = `The agents will not see the conversation. Add "brief" to your answer: each decision, constraint and rejected option in it that bears on this epic, as a short list that stands alone. Where the user changed their mind, give only the last word. If nothing in it bears on the epic, write "None".`;

const REVISION_BRIEF_RULE = `If you add a task, only the tasks that you add or reword are shown the user's words. So if the change also holds a rule that every task must follow, give that rule as "brief" in your answer. Never put work to be done there: every agent would do it.`;

function describeChecks({ checks, finalCheck }: Recipe): string {
  const lines = checks.map(({ run, paths }) => {
    const which = paths.length > 0 ? `A task that changes ${paths.join(" or ")}` : "Each task";
    return `- ${which} must pass \`${run}\` with only its own change and those of the tasks that it depends on.`;
  });
  if (finalCheck) lines.push(`- The finished epic must pass \`${finalCheck}\`.`);
  return lines.join("\n") || "There is no check command, so nothing runs the tests but the agents themselves.";
}

/** It starts with fixed words, so that no epic's text can be taken for a slash command. */
export type PlanSubject = Repository & {
  base: string;
  request: string;
  recipe: Recipe;
  providers: Provider[];
  requestContext: RequestContext;
  /** Where the planner reads the code. By default the checkout. */
  cwd?: string | undefined;
  /** The planner's earlier questions, with the user's answers. */
  answers?: string;
  /** The prompt for a revision. */
  revision?: string;
  /** A limit on complexity that is lower than the providers' own. */
  hardest?: number | undefined;
};

export async function plannerPrompt(input: PlanSubject): Promise<string> {
  const { repo, base, request, revision, providers, hardest = maxComplexityOf(providers) } = input;
  const { turns, attachments, remarks } = input.requestContext;
  return paragraphs(
    "You are the planner of an epic for this repository.",
    section("The conversation that led to it", showConversation(turns)),
    section("The epic", request),
    !revision && section("What you have asked, and the user has answered", input.answers ?? ""),
    section("What the user pointed to", paragraphs(showAttachments(attachments), ...remarks)),
    bundlesIn(request, { checkout: input.cwd ?? repo, mode: "plan" }),
    await repoOverview(repo, base),
    section("How the work is checked", describeChecks(input.recipe)),
    revision,
    section("Your job", paragraphs(rules(hardest), turns.length > 0 && BRIEF_RULE)),
  );
}

function progress(epic: Epic, staying: Task[]): string {
  const lines = staying.map(
    (task) => `- ${task.key} (${statusOf(task)}): ${oneLine(`${task.title}. ${task.summary}`)}`,
  );
  return paragraphs(
    section(`What the user has decided about "${epic.title}"`, decisionsOf(epic)),
    section("Tasks that stay as they are, and whose ids are taken", clip(lines.join("\n"), 30_000)),
  );
}

/** `hardestNow` is the highest complexity that an available provider can take. */
export function revisionPrompt(epic: Epic, staying: Task[], open: PlanTask[], change: string, hardestNow: number) {
  const waits = hardestNow > 0 && open.some(({ complexity }) => complexity > hardestNow);
  return paragraphs(
    progress(epic, staying),
    section("Tasks that have not started", open.map((task) => JSON.stringify(task)).join("\n")),
    section("The change that the user wants", change),
    "The epic is under way, so plan only what is left. Your tasks replace all those that have not started: repeat each that is still needed, under its id and word for word unless the change alters it, and leave out each that is not. They may depend on the tasks that stay. To change what one of those did, add a task.",
    REVISION_BRIEF_RULE,
    waits && `For now, a task above complexity ${hardestNow} must wait for a provider that is out.`,
  );
}

export function splitPrompt(epic: Epic, staying: Task[], whole: PlanTask, advice: string): string {
  return paragraphs(
    progress(epic, staying),
    section("The task to split", JSON.stringify(whole)),
    section("The user's advice", advice),
    "The epic is under way, so plan only this one task, as easier ones with new ids that together do all of it. Make its design decisions yourself and write them into the descriptions: a lower number alone makes nothing easier.",
  );
}
