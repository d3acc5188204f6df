// Reads a pull request's failed workflow runs and unresolved review threads.
import * as v from "valibot";
import { type Checkout, fieldsOf, ghJson, type PullRequest } from "./github.ts";

const runSchema = v.object({
  databaseId: v.number(),
  workflowName: v.string(),
  status: v.string(),
  conclusion: v.nullish(v.string(), ""),
  headSha: v.string(),
  url: v.string(),
});
export type Run = v.InferOutput<typeof runSchema>;

const FAILED = ["failure", "timed_out", "startup_failure"];

/** Of each workflow, the latest run for the request's latest commit. */
export async function runsOf(checkout: Checkout, { headRefOid }: PullRequest, branch: string) {
  const args = ["run", "list", "--branch", branch, "--limit", "100", ...fieldsOf(runSchema)];
  const newestFirst = (await ghJson(checkout, args, v.array(runSchema))).filter((run) => run.headSha === headRefOid);
  const latest = [...new Map(newestFirst.toReversed().map((run) => [run.workflowName, run])).values()];
  return {
    failed: latest.filter(({ conclusion }) => FAILED.includes(conclusion)),
    unfinished: latest.filter(({ status }) => status !== "completed"),
  };
}

// Only the GraphQL API says whether a thread is resolved.
const THREADS = `query($owner: String!, $name: String!, $number: Int!, $endCursor: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $endCursor) {
      pageInfo { hasNextPage endCursor }
      nodes { isResolved path line comments(first: 100) {
        nodes { url body diffHunk viewerDidAuthor authorAssociation author { __typename login } }
      } }
    }
  } }
}`;

/** GitHub's schema lets a connection's list be null, and any item of it. */
const nodesOf = <Node>(node: v.GenericSchema<unknown, Node>) =>
  v.pipe(
    v.nullable(v.array(v.nullable(node)), []),
    v.transform((nodes) => nodes.filter((each) => each !== null)),
  );

const commentSchema = v.pipe(
  v.object({
    url: v.string(),
    body: v.string(),
    diffHunk: v.nullish(v.string(), ""),
    viewerDidAuthor: v.boolean(),
    authorAssociation: v.string(),
    author: v.nullable(v.object({ __typename: v.string(), login: v.string() })),
  }),
  v.transform(({ author, authorAssociation, viewerDidAuthor: own, ...comment }) => ({
    ...comment,
    own,
    author: author?.login ?? "ghost",
    /** By the user, by someone who belongs to the repository, or by an app that it has installed. */
    insider: own || author?.__typename === "Bot" || ["OWNER", "MEMBER", "COLLABORATOR"].includes(authorAssociation),
  })),
);

const threadSchema = v.object({
  isResolved: v.boolean(),
  path: v.string(),
  /** Null for a thread on a whole file, or on lines that have changed since. */
  line: v.nullable(v.number()),
  comments: v.pipe(
    v.object({ nodes: nodesOf(commentSchema) }),
    v.transform(({ nodes }) => nodes),
  ),
});
export type Thread = v.InferOutput<typeof threadSchema>;

const reviewThreads = v.object({
  pageInfo: v.object({ hasNextPage: v.boolean(), endCursor: v.nullable(v.string()) }),
  nodes: nodesOf(threadSchema),
});
const pageSchema = v.object({ data: v.object({ repository: v.object({ pullRequest: v.object({ reviewThreads }) }) }) });

export async function unresolvedThreads(checkout: Checkout, { url, number }: PullRequest): Promise<Thread[]> {
  const { hostname, pathname } = new URL(url);
  const [, owner, name] = pathname.split("/");
  const variables = ["-f", `owner=${owner}`, "-f", `name=${name}`, "-F", `number=${number}`];
  const args = ["api", "graphql", "--hostname", hostname, "-f", `query=${THREADS}`, ...variables];
  const threads: Thread[] = [];
  for (let from: string[] = []; ; ) {
    const page = await ghJson(checkout, [...args, ...from], pageSchema);
    const { nodes, pageInfo } = page.data.repository.pullRequest.reviewThreads;
    threads.push(...nodes.filter(({ isResolved }) => !isResolved));
    if (!pageInfo.hasNextPage) return threads;
    from = ["-f", `endCursor=${pageInfo.endCursor}`];
  }
}
