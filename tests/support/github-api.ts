// A mock of as much of GitHub's API as the real `gh` asks for on Hekate's behalf.

const connection = (nodes) => ({ nodes, totalCount: nodes.length, pageInfo: { hasNextPage: false } });

/** Drops the fields that the query does not name, which gh's typed queries would refuse. */
function selected(value, query) {
  if (Array.isArray(value)) return value.map((each) => selected(each, query));
  if (!value || typeof value !== "object") return value;
  const asked = Object.entries(value).filter(([field]) => new RegExp(`\\b${field}\\b`).test(query));
  return Object.fromEntries(asked.map(([field, each]) => [field, selected(each, query)]));
}

/** `hub` holds the records, and `headOf` gives a branch's commit. */
export function serveGitHub(socket, hub, headOf) {
  const shown = async (request) => ({
    id: `PR_${request.number}`,
    headRefOid: await headOf(request.headRefName),
    isCrossRepository: false,
    ...request,
  });
  const latestHead = () => headOf(hub.requests.at(-1).headRefName);

  async function pullRequest({ number, pr_number = number, endCursor = 0 }) {
    const at = Number(endCursor);
    const commit = { statusCheckRollup: { contexts: connection(hub.checks) } };
    return {
      ...(await shown(hub.requests[pr_number - 1])),
      reviews: connection(hub.reviews),
      statusCheckRollup: connection([{ commit }]),
      // One thread a page.
      reviewThreads: {
        pageInfo: { hasNextPage: at + 1 < hub.threads.length, endCursor: String(at + 1) },
        nodes: hub.threads.slice(at, at + 1),
      },
    };
  }

  async function graphql({ query, variables = {} }) {
    const { owner, name, repo = name, input } = variables;
    if (query.includes("createPullRequest")) {
      const number = hub.requests.length + 1;
      const url = `https://github.com/${input.repositoryId}/pull/${number}`;
      hub.requests.push({ ...input, number, url, state: "OPEN", isDraft: input.draft ?? false });
      return { createPullRequest: { pullRequest: { id: `PR_${number}`, url } } };
    }
    if (query.includes("updatePullRequest")) {
      hub.requests[Number(input.pullRequestId.slice(3)) - 1].body = input.body;
      return { updatePullRequest: { __typename: "UpdatePullRequestPayload" } };
    }
    if (query.includes("query PullRequestProjectItems"))
      return { repository: { pullRequest: { projectItems: { nodes: [] } } } };
    const head = variables.headBranch ?? variables.headRefName;
    const listed = hub.requests.filter(
      ({ headRefName, state }) => headRefName === head && (variables.states ?? [state]).includes(state),
    );
    const issue = query.includes("issueOrPullRequest") && hub.issues[variables.number];
    const repository = {
      ...{
        id: `${owner}/${repo}`,
        name: repo,
        owner: { login: owner },
        hasIssuesEnabled: true,
        viewerPermission: "WRITE",
      },
      defaultBranchRef: { name: "main" },
      pullRequests: connection(await Promise.all(listed.toReversed().map(shown))),
      pullRequest: /pullRequest\(/.test(query) ? await pullRequest(variables) : undefined,
      issue: issue ? { __typename: "Issue", id: "I", ...issue, comments: connection(issue.comments) } : undefined,
    };
    return selected({ repository }, query);
  }

  async function rest(path) {
    const runs = await Promise.all(
      hub.runs.map(async ({ databaseId: id, workflowName: name, conclusion, headSha, log }) => ({
        ...{ id, name, conclusion, log, status: "completed", head_sha: headSha ?? (await latestHead()) },
        workflow_id: hub.runs.findIndex((run) => run.workflowName === name) + 1,
        html_url: `https://github.com/acme/app/actions/runs/${id}`,
        jobs_url: `https://api.github.com/repos/acme/app/actions/runs/${id}/jobs`,
      })),
    );
    const workflows = runs.map(({ workflow_id: id, name }) => ({ id, name, state: "active" }));
    const [, kind, id, part] = /actions\/(runs|workflows|jobs)(?:\/(\d+))?(?:\/(\w+))?$/.exec(path) ?? [];
    const run = runs.find((each) => each.id === Number(id));
    if (kind === "workflows")
      return Response.json(id ? workflows.find((each) => each.id === Number(id)) : { workflows });
    if (kind === "runs" && !id) return Response.json({ workflow_runs: runs });
    if (!run) return Response.json({ message: `Not Found: ${path}` }, { status: 404 });
    const ended = { status: "completed", conclusion: run.conclusion };
    if (part === "jobs")
      return Response.json({
        jobs: [{ id: run.id, name: "test", ...ended, steps: [{ name: "Run the tests", number: 1, ...ended }] }],
      });
    if (part !== "logs") return Response.json(run);
    // With an empty archive, gh asks for each job's log by itself.
    if (kind === "runs") return new Response(Buffer.concat([Buffer.from("PK\x05\x06"), Buffer.alloc(18)]));
    return new Response(run.log.replace(/^/gm, "2026-01-01T10:00:00.0000000Z "));
  }

  return Bun.serve({
    unix: socket,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      if (pathname !== "/graphql") return rest(pathname);
      const body = await request.json();
      if (body.query.includes("issueOrPullRequest") && !hub.issues[body.variables.number])
        return Response.json({
          errors: [{ message: "Could not resolve to an issue or pull request with that number." }],
        });
      return Response.json({ data: await graphql(body) });
    },
  });
}
