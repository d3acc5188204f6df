// The commands of a repository's CI that need no interpreting: one program, with no variable and no pipe.

import { normalize } from "node:path";
import * as v from "valibot";
import { orUndefined } from "../../system/errors.ts";

export const isCiFile = (path: string) =>
  /^(?:\.github\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config|azure-pipelines|bitbucket-pipelines|\.travis)\.ya?ml$/.test(
    path,
  );

/** Actions that stand for one command. */
const ACTIONS: Record<string, string> = {
  "golangci/golangci-lint-action": "golangci-lint run",
  "dominikh/staticcheck-action": "staticcheck ./...",
  "astral-sh/ruff-action": "ruff check",
};

const SIMPLE = /^[\w./][\w ./:=,@*+-]*$/;

/** `folder` is from the top of the repository, with a final slash. */
export type CiCommand = { folder: string; line: string };

const mappingSchema = v.record(v.string(), v.unknown());
const defaultsSchema = v.object({ defaults: v.object({ run: v.object({ "working-directory": v.string() }) }) });

function* commandsIn(node: unknown, inherited: string): Generator<CiCommand> {
  if (Array.isArray(node)) for (const item of node) yield* commandsIn(item, inherited);
  if (Array.isArray(node) || !v.is(mappingSchema, node)) return;
  const own = v.is(defaultsSchema, node) ? node.defaults.run["working-directory"] : node["working-directory"];
  const folder = typeof own === "string" ? normalize(`${own}/`).replace(/^\.\//, "") : inherited;
  for (const [key, value] of Object.entries(node)) {
    const text = [value]
      .flat()
      .filter((each) => typeof each === "string")
      .join("\n");
    if (key === "uses") yield { folder, line: ACTIONS[text.split("@")[0] ?? ""] ?? "" };
    // After a `cd`, the folder is no longer known.
    else if (text && ["run", "script", "command"].includes(key))
      for (const line of text.split(/\bcd /)[0]?.split(/\n|&&/) ?? []) yield { folder, line: line.trim() };
    else yield* commandsIn(value, folder);
  }
}

/** A workflow that only releases, or runs on a schedule, says nothing about what a change must pass. */
const judgesChanges = (path: string, text: string) =>
  !path.startsWith(".github/") ||
  /\b(?:pull_request|merge_group|workflow_call)\b/.test(text) ||
  /\b(?:ci|tests?|lint|main|build)\.ya?ml$/i.test(path);

export function ciCommands(files: [path: string, text: string][]): CiCommand[] {
  return files
    .filter(([path, text]) => judgesChanges(path, text))
    .flatMap(([, text]) => [
      ...commandsIn(
        orUndefined(() => Bun.YAML.parse(text)),
        "",
      ),
    ])
    .filter(({ line }) => SIMPLE.test(line));
}
