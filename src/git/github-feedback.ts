// Reads a pull request's failed runs and checks, its reviews and its unresolved threads.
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

const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];

const text = v.nullish(v.string(), "");

/** GitHub has two kinds, a check run and a commit status, with different names for the same things. */
const checkSchema = v.pipe(
  v.object({
    name: text,
    context: text,
    conclusion: text,
    state: text,
    detailsUrl: text,
    targetUrl: text,
    workflowName: text,
  }),
  v.transform((check) => ({
    name: check.name || check.context,
    result: (check.conclusion || check.state).toLowerCase(),
    url: check.detailsUrl || check.targetUrl,
    isWorkflow: check.workflowName !== "",
  })),
);
export type OutsideCheck = v.InferOutput<typeof checkSchema>;

const reviewSchema = v.object({
  id: v.string(),
  body: text,
  state: v.string(),
  authorAssociation: v.string(),
  author: v.nullish(v.object({ login: v.string() }), { login: "ghost" }),
});
export type PullRequestReview = v.InferOutput<typeof reviewSchema>;

const verdictsSchema = v.object({
  statusCheckRollup: v.nullish(v.array(checkSchema), []),
  reviews: v.nullish(v.array(reviewSchema), []),
});

/** The checks of CI outside GitHub Actions, and the texts of insiders' reviews that no approval of theirs has followed. */
export async function verdictsOn(checkout: Checkout, { number }: PullRequest) {
  const { statusCheckRollup, reviews } = await ghJson(
    checkout,
    ["pr", "view", String(number), ...fieldsOf(verdictsSchema)],
    verdictsSchema,
  );
  const outside = statusCheckRollup.filter(({ isWorkflow }) => !isWorkflow);
  const isSettled = ({ author }: PullRequestReview, index: number) =>
    reviews.slice(index).some((later) => later.state === "APPROVED" && later.author.login === author.login);
  return {
    failed: outside.filter(({ result }) => [...FAILED, "error"].includes(result)),
    unfinished: outside.filter(({ result }) => ["", "pending", "expected"].includes(result)),
    reviews: reviews.filter(
      (review, index) =>
        ["CHANGES_REQUESTED", "COMMENTED"].includes(review.state) &&
        review.body.trim() &&
        INSIDERS.includes(review.authorAssociation) &&
        !isSettled(review, index),
    ),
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
    insider: own || author?.__typename === "Bot" || INSIDERS.includes(authorAssociation),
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
