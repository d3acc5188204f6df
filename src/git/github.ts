// Runs GitHub's `gh`. It runs as the user, with their login.

import * as v from "valibot";
import { MINUTE } from "../system/clock.ts";
import { withoutKeys } from "../system/credentials.ts";
import { environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { run } from "../system/run.ts";
import { oneLine } from "../system/text.ts";

/** Where to run it. A worker passes the PATH that its epic recorded. Without `hosted`, gh prefers a remote named `upstream`. */
export type Checkout = { repo: string; searchPath?: string | undefined; hosted?: string | undefined };

const NOT_LOGGED_IN = 4;
const TOO_OLD = /unknown (flag|JSON field)|deprecated/i;

/** Whatever the user has set for their terminal, the answer must be plain JSON. */
const UNATTENDED = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  NO_COLOR: "1",
  GH_FORCE_TTY: undefined,
  CLICOLOR_FORCE: undefined,
};

async function gh({ repo, hosted, searchPath = environment().searchPath }: Checkout, args: string[], stdin?: string) {
  const program = Bun.which("gh", { PATH: searchPath });
  if (!program) throw new HekateError("gh is not installed", { hint: "get it at cli.github.com, then gh auth login" });
  const { code, stdout, stderr, timedOut } = await run(
    [program, ...args, ...(hosted && args[0] !== "api" ? ["--repo", hosted] : [])],
    {
      cwd: repo,
      env: { ...withoutKeys(), ...UNATTENDED, PATH: searchPath },
      stdin,
      timeoutMs: 2 * MINUTE,
      maxBytes: 16 * 1024 * 1024,
    },
  );
  if (code === 0) return stdout;
  const why = timedOut ? "it did not answer in time" : oneLine(stderr, 300) || `exit ${code}`;
  const remedy = TOO_OLD.test(stderr) ? "upgrade gh" : "gh auth status shows whether gh can reach this repository";
  const hint = code === NOT_LOGGED_IN ? "gh auth login" : remedy;
  throw new HekateError(`gh ${args[0]} ${args[1]} failed: ${why}`, { hint });
}

export async function ghJson<Value>(checkout: Checkout, args: string[], schema: v.GenericSchema<unknown, Value>) {
  const answer = await gh(checkout, args);
  const parsed = v.safeParse(schema, parseJson(answer));
  if (parsed.success) return parsed.output;
  throw new HekateError(`the answer of gh ${args[0]} ${args[1]} could not be read: ${oneLine(answer, 100)}`, {
    hint: "upgrade gh",
  });
}

/** gh prints exactly the fields that it is asked for. */
export const fieldsOf = (schema: { entries: object }) => ["--json", Object.keys(schema.entries).join(",")];

/** Null for an account that has been deleted. */
const accountSchema = v.nullish(v.object({ login: v.string() }));

const issueSchema = v.object({
  title: v.string(),
  body: v.nullish(v.string(), ""),
  comments: v.nullish(v.array(v.object({ author: accountSchema, body: v.string() })), []),
});

export function readIssue(checkout: Checkout, number: string) {
  return ghJson(checkout, ["issue", "view", number, ...fieldsOf(issueSchema)], issueSchema);
}

const pullRequestSchema = v.object({
  number: v.number(),
  url: v.pipe(v.string(), v.url()),
  state: v.string(),
  body: v.nullish(v.string(), ""),
  headRefOid: v.optional(v.string()),
  isCrossRepository: v.optional(v.boolean(), false),
  headRepositoryOwner: accountSchema,
});
export type PullRequest = v.InferOutput<typeof pullRequestSchema>;

/** A branch on GitHub. `owner` is set when it may be in a fork. */
export type Head = { branch: string; owner: string | undefined };

/** The branch's open pull request, or else its latest. Somebody else's fork may have a branch of the same name. */
export async function findPullRequest(checkout: Checkout, { branch, owner }: Head): Promise<PullRequest | undefined> {
  const args = ["pr", "list", "--head", branch, "--state", "all", ...fieldsOf(pullRequestSchema)];
  const own = (await ghJson(checkout, args, v.array(pullRequestSchema))).filter(
    ({ isCrossRepository, headRepositoryOwner: fork }) =>
      !isCrossRepository || (fork && fork.login.toLowerCase() === owner?.toLowerCase()),
  );
  return own.find(({ state }) => state === "OPEN") ?? own[0];
}

type Proposal = { base: string; title: string; body: string; draft: boolean };

/** Returns its address. Given `--head`, gh neither pushes nor looks at what is checked out. */
export async function createPullRequest(checkout: Checkout, { branch, owner }: Head, proposal: Proposal) {
  const { base, title, body, draft } = proposal;
  const flags = ["--head", owner ? `${owner}:${branch}` : branch, "--base", base, "--title", title, "--body-file", "-"];
  const printed = await gh(checkout, ["pr", "create", ...flags, ...(draft ? ["--draft"] : [])], body);
  return printed.trim().split("\n").at(-1) ?? "";
}

export async function setPullRequestBody(checkout: Checkout, { number }: PullRequest, body: string): Promise<void> {
  await gh(checkout, ["pr", "edit", String(number), "--body-file", "-"], body);
}

/** The output of a run's failed steps, under a heading for each step. */
export async function failedLog(checkout: Checkout, runId: number): Promise<string> {
  let heading = "";
  const log = await gh(checkout, ["run", "view", String(runId), "--log-failed"]);
  // gh starts every line with its job, its step and its time.
  return log.replace(/^([^\t\n]*)\t([^\t\n]*)\t\uFEFF?(?:\d{4}-\S+Z ?)?/gm, (_all, job, step) => {
    const previous = heading;
    heading = `[${job}: ${step}]\n`;
    return heading === previous ? "" : heading;
  });
}
