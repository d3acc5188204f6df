import * as v from "valibot";
import type { Form } from "../agents/ask-json.ts";
import type { Config } from "../config/config.ts";
import { validate } from "../config/validate.ts";
import { complexity } from "../config/values.ts";
import { maxComplexityOf, usualComplexity } from "../routing/complexity.ts";
import type { Db } from "../store/database.ts";
import { HekateError } from "../system/errors.ts";
import { clip, listSome, paragraphs } from "../system/text.ts";
import { section } from "../tasks/briefing.ts";
import { askPlanner } from "./planner.ts";

type UnratedTask = { id: string; title: string; description: string };
type PlannerContext = Parameters<typeof askPlanner>[2];

const BATCH_SIZE = 60;

const INSTRUCTIONS = `Rate the complexity of each task, for a coding agent in this repository: 1-3 is simple CRUD or config, 4-6 a feature with some logic, 7-8 several components, 9-10 architecture or a hard integration. Lower ones go to cheaper models.

Change nothing yourself. Answer with one JSON object that names every task by its id:
{"tasks": [{"id": "…", "complexity": 4}]}`;

const answerSchema = v.object({ tasks: v.array(v.object({ id: v.string(), complexity })) });

function formFor(batch: UnratedTask[]): Form<Map<string, number>> {
  const properties = { id: { type: "string" }, complexity: { type: "integer" } };
  const tasks = { type: "array", items: { type: "object", properties, required: ["id", "complexity"] } };
  return {
    field: "tasks",
    schema: { type: "object", properties: { tasks }, required: ["tasks"] },
    read(answer) {
      const rated = validate(answerSchema, answer, { name: "the answer" }).tasks;
      const byId = new Map(rated.map((task) => [task.id, task.complexity]));
      const missing = batch.map(({ id }) => id).filter((id) => !byId.has(id));
      if (missing.length > 0) throw new HekateError(`it does not rate ${listSome(missing, BATCH_SIZE)}`);
      return byId;
    },
  };
}

/** Asks the planner to rate tasks that someone else wrote. If it is down, they get a default and `remark` says so. */
export async function rateTasks(db: Db, config: Config, input: PlannerContext, all: UnratedTask[]) {
  const hardest = maxComplexityOf(input.providers);
  const assumed = usualComplexity(input.providers);
  const complexities = new Map(all.map(({ id }) => [id, assumed]));
  for (let from = 0; from < all.length; from += BATCH_SIZE) {
    const batch = all.slice(from, from + BATCH_SIZE);
    const prompt = paragraphs(
      "You are the planner of an epic for this repository. Its tasks are written already.",
      ...batch.map(({ id, title, description }) => section(`Issue ${id}: ${title}`, clip(description, 1500))),
      section("Your job", INSTRUCTIONS),
    );
    const answer = await askPlanner(db, config, input, { prompt, form: formFor(batch) });
    if (answer.kind !== "answered") {
      const unrated = listSome(all.slice(from).map(({ id }) => id));
      const remark = `The planner could not rate ${unrated} (${answer.reason}), so complexity ${assumed} is assumed.`;
      return { complexities, remark };
    }
    for (const { id } of batch) complexities.set(id, Math.min(answer.value.get(id) ?? assumed, hardest));
  }
  return { complexities, remark: undefined };
}
