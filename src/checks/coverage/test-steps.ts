// Takes the linters out of a check's command, since they would notice a broken file without running it.

import { join, normalize } from "node:path";
import { parse } from "unbash";
import * as v from "valibot";
import { parseJson } from "../../system/files.ts";

const LAUNCHER = String.raw`(?:\w+=\S* +|(?:npx|bunx|pnpm(?: exec)?|yarn|uvx?(?: run)?|poetry run|bundle exec|python3? -m) +|\S*/)*`;

const LINTER = new RegExp(
  `^${LAUNCHER}(?:eslint|biome|oxlint|xo|standard(?:rb)?|prettier|stylelint|knip|tsd|attw|publint|flow|svelte-check|(?:vue-)?tsc .*--noEmit|ruff|flake8|pylint|mypy|pyright|black|isort|compileall|py_compile|rubocop|phpstan|psalm|phpcs|shellcheck|gofmt|staticcheck|golangci-lint|go (?:vet|build)|cargo (?:clippy|fmt|check)|deno (?:lint|fmt|check)|mix (?:format|credo)|(?:node (?:--check|-c)|(?:ba)?sh -n|php -l|ruby -c))(?:\\s|$)`,
);

/** A script or target whose name says that it lints. */
const LINT_TARGET =
  /^(?:npm|pnpm|yarn|bun|make|just|task|mise)(?: run)? (?:-\S+ )*(?:test:|check:)?(?:lint|format|fmt|prettier|type-?check|check-types|types)\S*$|^(?:\S+ )?\S*\blint\.\w+(?:\s|$)/;

/** A loop or a pipe that hands each file to a syntax check. */
const SYNTAX_CHECKS = /^(?:for|find|ls|git ls-files)\b[\s\S]*(?:node (?:--check|-c)|py_compile|sh -n|php -l|ruby -c)/;

const SCRIPT_CALL =
  /^(?:npm|pnpm|yarn|bun(?= run))(?: run(?:-script)?)? (?:--silent |-s )?([\w:.-]+)(?: --silent| -s)?$/;

const scriptsSchema = v.fallback(v.object({ scripts: v.record(v.string(), v.string()) }), { scripts: {} });

/** Reads a file of the tree, by its path from the top. */
type Read = (path: string) => Promise<string | undefined>;

/** The parts of a command that `&&`, `;` or a new line join. Undefined for any other structure. */
function partsOf(command: string): string[] | undefined {
  const script = parse(command);
  if (script.errors?.length) return undefined;
  return script.commands.flatMap(({ command: node }) => {
    const isChain = node.type === "AndOr" && node.operators.every((operator) => operator === "&&");
    return (isChain ? node.commands : [node]).map(({ pos, end }) => command.slice(pos, end));
  });
}

/** The command without its linters, also inside the scripts of package.json. Empty if nothing else is left. */
export async function testStepsOf(command: string, read: Read, start = "", depth = 0): Promise<string> {
  const parts = partsOf(command);
  if (!parts || depth > 4) return command;
  let folder = start;
  const kept: string[] = [];
  for (const part of parts) {
    folder = normalize(`${folder || "."}/${/^cd ([\w./-]+)$/.exec(part)?.[1] ?? ""}`);
    kept.push(await testStepOf(part, read, folder, depth));
  }
  const doesNothing = (part: string) => /^(?:$|cd |echo |set -|true$)/.test(part);
  if (kept.every(doesNothing)) return "";
  return kept.every((part, index) => part === parts[index]) ? command : kept.filter(Boolean).join(" && ");
}

async function testStepOf(part: string, read: Read, folder: string, depth: number): Promise<string> {
  if (LINTER.test(part) || LINT_TARGET.test(part) || SYNTAX_CHECKS.test(part)) return "";
  const inSubshell = /^\(([\s\S]*)\)$/.exec(part)?.[1];
  const name = SCRIPT_CALL.exec(part)?.[1];
  const inner = inSubshell ?? (name && (await scriptText(name, read, folder)));
  if (!inner) return part;
  const rest = await testStepsOf(inner, read, folder, depth + 1);
  if (rest === inner) return part;
  return rest && `(${inSubshell ? "" : 'export PATH="$PWD/node_modules/.bin:$PATH" && '}${rest})`;
}

async function scriptText(name: string, read: Read, folder: string): Promise<string | undefined> {
  const { scripts } = v.parse(scriptsSchema, parseJson((await read(join(folder, "package.json"))) ?? ""));
  if (!Object.hasOwn(scripts, name)) return undefined;
  return [scripts[`pre${name}`], scripts[name], scripts[`post${name}`]].filter(Boolean).join(" && ");
}
