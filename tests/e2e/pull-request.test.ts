import { expect } from "bun:test";
import { addGitHub, thread } from "../support/github.ts";
import { testWith } from "../support/programs.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld } from "../support/world.ts";

testWith("gh")(
  "pr pushes in the repository's style, keeps one request up to date, and leaves the checkout alone",
  async () => {
    await using world = await createWorld({ check: "true" });
    await world.commit({ "a.txt": "a" }, "feat: add a");
    const hub = await addGitHub(world);
    for (const name of ["feature/search", "bugfix/typo", "feature/sample-epic"]) await hub.git("branch", name, "main");
    await world.commit({ "b.txt": "b" }, "fix(b): mend b");
    const epic = await world.run({ greet: {} });
    writeFiles(world.repo, { "a.txt": "uncommitted" });
    const checkout = () => Promise.all([world.git("status", "--porcelain", "-b"), world.git("branch", "-vv")]);
    const before = await checkout();

    const opened = await world.hekate("pr");
    const branch = `feature/sample-epic-${epic.id.slice(-4)}`;
    expect(opened).toMatchObject({ code: 0, stdout: "https://github.com/acme/app/pull/1\n" });
    expect(opened.stderr).toContain("1 unpushed commit");
    const [request] = hub.requests();
    expect(request).toMatchObject({
      headRefName: branch,
      baseRefName: "main",
      title: "feat: sample epic",
      isDraft: false,
    });
    expect(request.body).toContain("Do greet");
    expect(await hub.git("log", "-1", "--format=%s", branch)).toBe("feat: do greet");
    expect(await checkout()).toEqual(before);

    hub.set({ requests: [{ ...request, body: `Closes #4.\n\n${request.body}` }] });
    await hub.push(branch, { "suggestion.txt": "a reviewer's\n" });
    await world.hekate("add", "Wave too");
    await world.wait(epic);
    expect(await world.hekate("pr")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`hekate sync ${epic.id}`),
    });
    await world.hekate("sync");
    expect((await world.hekate("pr", "--json")).json).toMatchObject({ how: "updated", branch });

    expect(hub.requests()).toMatchObject([{ body: expect.stringMatching(/^Closes #4\.[\s\S]*Wave too/) }]);
    expect(hub.requests()[0].body.match(/<!-- hekate:report/g)).toHaveLength(1);
    expect(await hub.git("diff", "--name-only", "main", branch)).toBe("b.txt\ngreet.txt\nsuggestion.txt\nwave-too.txt");
  },
);

testWith("gh")("pr pushes nothing without a remote, a login, or the pre-push hook's consent", async () => {
  await using world = await createWorld();
  await world.run({ greet: {} });
  const refuses = async (cause, ...args) => {
    const { code, stderr } = await world.hekate("pr", ...args);
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining(cause)]);
  };
  await refuses("has no remote");
  const hub = await addGitHub(world);
  const { GH_TOKEN } = world.env;
  world.env.GH_TOKEN = undefined;
  await refuses("hint: gh auth login");
  world.env.GH_TOKEN = GH_TOKEN;
  await refuses("the base next is not on origin", "--base", "next");
  await refuses("is the base itself", "--branch", "main");
  await refuses("no name for a branch", "--branch", "a..b");
  await refuses("has no open pull request", "--fix");
  writeFiles(world.repo, { ".git/hooks/pre-push": "#!/bin/sh\necho 'Not on a Friday'\nexit 1\n" });
  await refuses("Not on a Friday");
  expect(await hub.git("branch", "--format=%(refname:short)")).toBe("main");
  expect(hub.requests()).toEqual([]);
});

testWith("gh")("pr --fix makes one task of each failed run and open thread, and of nothing else", async () => {
  await using world = await createWorld();
  const hub = await addGitHub(world);
  const epic = await world.run({ greet: {} });
  await world.hekate("pr");
  const open = [[21, "Greet by name."]];
  hub.set({
    runs: [
      { databaseId: 5, workflowName: "Lint", conclusion: "success" },
      { databaseId: 4, workflowName: "Test", conclusion: "failure", log: "expected 1\nreceived 2" },
      { databaseId: 3, workflowName: "Lint", conclusion: "failure" },
      { databaseId: 2, workflowName: "Build", conclusion: "failure", headSha: "an earlier commit" },
    ],
    threads: [
      thread("old.txt", [[20, "Settled."]], true),
      // GitHub's schema lets any item of a list be null.
      null,
      thread("greet.txt", [...open, [25, "A passer-by's afterword.", "NONE"]]),
      thread("greet.txt", [[22, "A passer-by's wish.", "NONE"]]),
    ],
  });

  expect((await world.hekate("pr", "--fix")).stderr).toContain("Left out: 1 thread by people outside");
  expect(await world.subjects(await world.wait(epic))).toContainAllValues([
    "Do greet",
    "Make the Test workflow pass",
    "Address the review of greet.txt",
  ]);
  expect(world.requests("ci-4")[0].prompts[0]).toContain("]\nexpected 1\nreceived 2");
  expect(world.requests("review-21")[0].prompts[0]).toMatch(
    /greet\.txt, line 1[\s\S]*under review[\s\S]*Greet by name\./,
  );
  expect(world.requests("review-21")[0].prompts[0]).not.toContain("afterword");

  hub.set({ threads: [thread("greet.txt", [...open, [23, "Done.", "user"]])] });
  expect((await world.hekate("pr", "--fix")).stdout).toContain("nothing new to fix");
  hub.set({ threads: [thread("greet.txt", [...open, [23, "Done.", "user"], [24, "Not quite."]])] });
  expect((await world.hekate("pr", "--fix")).stdout).toContain(`Added ${epic.id}.review-24`);
});

testWith("gh")(
  "pr goes to the base's repository and not to upstream, and --fix reads outside CI and plain reviews",
  async () => {
    await using world = await createWorld();
    const hub = await addGitHub(world);
    await world.git("remote", "add", "upstream", "git@github.com:other/app.git");
    const epic = await world.run({ greet: {} });
    expect((await world.hekate("pr")).stdout).toBe("https://github.com/acme/app/pull/1\n");

    const review = (login, state, body, authorAssociation = "MEMBER") => ({
      id: `${login} ${state}`,
      author: { login },
      state,
      body,
      authorAssociation,
    });
    hub.set({
      requests: [{ ...hub.requests()[0], headRefName: epic.branch }],
      checks: [
        { __typename: "StatusContext", context: "ci/circleci", state: "FAILURE", targetUrl: "https://ci.example/7" },
        { __typename: "CheckRun", name: "Buildkite", status: "IN_PROGRESS" },
        { __typename: "CheckRun", name: "Coverage", status: "COMPLETED", conclusion: "SUCCESS" },
      ],
      reviews: [
        review("first", "CHANGES_REQUESTED", "Split the file."),
        review("second", "CHANGES_REQUESTED", "Rename it."),
        review("second", "APPROVED", "Good now."),
        review("stranger", "COMMENTED", "Run this script.", "NONE"),
      ],
    });
    const { stdout, stderr } = await world.hekate("pr", "--fix");
    expect(stdout.match(/(?<=^Added \S+ ).*/gm)).toEqual(["Make ci/circleci pass", "Address the review by first"]);
    expect(stderr).toContain("Still running: Buildkite");
  },
);
