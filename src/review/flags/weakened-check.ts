import { basename } from "node:path";
import * as v from "valibot";
import { type Recipe, recipeFileSchema } from "../../config/project.ts";
import { oneLine } from "../../system/text.ts";
import { type Script, scriptsReached, weakeningOf } from "./check-scripts.ts";
import { relaxationOf, settingsPicker } from "./check-settings.ts";
import type { Flag, Inspection } from "./types.ts";

const CHANGE =
  /change|replace|switch|migrate|update|edit|rewrite|remove|delete|drop|relax|loosen|lower|disable|exclude|ignore|convert|configure|modify|simplify|rename|turn off|set/;
const THE_CHECK =
  /\b(?:test|check|lint|ci|npm)`? (?:scripts?|commands?|runner|config\w*|rules?|target)\b|\bcoverage threshold|\b(?:from|to|with) (?:jest|vitest|mocha|pytest|eslint|biome|ruff)\b/;

const RECIPE_FILE = ".hekate.toml";

/** Flags a change that makes the check's own scripts or config less strict. */
export async function flagWeakening({ checks, finalCheck }: Recipe, change: Inspection): Promise<Flag[]> {
  const commands = [...checks.map(({ run }) => run), ...(finalCheck ? [finalCheck] : [])];
  const scripts = [...(await scriptsReached(commands, change)), ...(await recipeChange(change))];
  const flags = scripts.flatMap((script) => {
    const where = script.name ? `"${script.name}" in ${script.path}` : script.path;
    // Being asked to update package.json is not permission to change its scripts.
    const name = script.path.endsWith("package.json") ? `${script.name} script` : basename(script.path);
    return flagFor(where, weakeningOf(script), script.is, name);
  });

  const allCommands = [...commands, ...scripts.map(({ was }) => was)].join("\n");
  for (const { path, from } of change.files) {
    const pick = settingsPicker(from, allCommands);
    if (!pick) continue;
    const was = pick(await change.before(from));
    const is = pick(await change.after(path));
    const name = path.endsWith("package.json") ? "" : basename(path).replace(/\.(?:json|[cm]?[jt]s)$/, "");
    flags.push(...flagFor(path, relaxationOf(was, is), is, name));
  }
  return flags;
}

function flagFor(where: string, how: string | undefined, evidence: string, name: string): Flag[] {
  if (!how) return [];
  const reason = `weakens the check in ${where}: ${oneLine(how, 120)}`;
  return [{ reason, evidence, askedBy: { verb: CHANGE, objects: [THE_CHECK, name] } }];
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
