import { basename } from "node:path";
import * as v from "valibot";
import { recipeFileSchema } from "../../config/project.ts";
import type { Recipe } from "../../config/recipe.ts";
import { oneLine } from "../../system/text.ts";
import { type Script, scriptsReached, type Weakening, weakeningOf } from "./check-scripts.ts";
import { relaxationOf, settingsPicker } from "./check-settings.ts";
import { explainByName, hasNothingToHide } from "./explanations.ts";
import type { Flag, Inspection } from "./types.ts";

const RECIPE_FILE = ".hekate.toml";

/** Flags a change that makes the check's own scripts or config less strict. */
export async function flagWeakening({ checks, finalCheck }: Recipe, change: Inspection): Promise<Flag[]> {
  const commands = [...checks.map(({ run }) => run), ...(finalCheck ? [finalCheck] : [])];
  const scripts = [...(await scriptsReached(commands, change)), ...(await recipeChange(change))];
  const flags = scripts.flatMap((script): Flag | [] => {
    const where = script.name ? `"${script.name}" in ${script.path}` : script.path;
    const weakening = weakeningOf(script);
    if (!weakening) return [];
    // Being asked to update package.json is not permission to change its scripts.
    const names = [script.path.endsWith("package.json") ? `${script.name} script` : basename(script.path)];
    return { ...flagFor(script.path, where, weakening.how, script.is), names, explanation: explain(change, weakening) };
  });

  const allCommands = [...commands, ...scripts.map(({ was }) => was)].join("\n");
  for (const { path, from } of change.files) {
    const pick = settingsPicker(from, allCommands);
    if (!pick) continue;
    const was = pick(await change.before(from));
    const is = pick(await change.after(path));
    const how = relaxationOf(was, is);
    const names = path.endsWith("package.json") ? [] : [basename(path).replace(/\.(?:json|[cm]?[jt]s)$/, "")];
    if (how) flags.push({ ...flagFor(path, path, how, is), names, explanation: explainByName(change, basename(path)) });
  }
  return flags;
}

function flagFor(path: string, where: string, how: string, evidence: string): Flag {
  return { kind: "weakened", path, reason: `weakens the check in ${where}: ${oneLine(how, 120)}`, evidence };
}

function explain(change: Inspection, { dropped = [], reworded }: Weakening): string | undefined {
  if (reworded && hasNothingToHide(change))
    return "the same program runs with other options, and none of the product's code changes";
  const explanations = dropped.map((program) => explainByName(change, program));
  return explanations.every(Boolean) ? explanations[0] : undefined;
}

/** This epic keeps the check that it started with, but the next epic would get the weaker one. */
async function recipeChange({ files, before, after }: Inspection): Promise<Script[]> {
  if (!files.some(({ from }) => from === RECIPE_FILE)) return [];
  const was = checksIn(await before(RECIPE_FILE));
  return was ? [{ path: RECIPE_FILE, name: "check", was, is: checksIn(await after(RECIPE_FILE)) }] : [];
}

function checksIn(toml: string): string {
  try {
    const { check, checks, final_check } = v.parse(recipeFileSchema, Bun.TOML.parse(toml));
    return [check, ...checks.map(({ run }) => run), final_check].filter(Boolean).join("\n");
  } catch {
    return "";
  }
}
