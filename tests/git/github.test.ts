import { expect, test } from "bun:test";
import { findPullRequest } from "../../src/git/github.ts";
import { addGitHub } from "../support/github.ts";
import { createSandbox } from "../support/sandbox.ts";

test("a request from a fork is the user's only if the fork is, and never if it has been deleted", async () => {
  await using box = await createSandbox();
  const fromFork = (headRepositoryOwner, number) => ({
    ...{ number, url: `https://github.example/acme/app/pull/${number}`, state: "OPEN", headRefName: "topic" },
    ...{ isCrossRepository: true, headRepositoryOwner },
  });
  await addGitHub(box, { requests: [{ login: "Me" }, { login: "other" }, null].map(fromFork) });
  const find = (owner) => findPullRequest({ repo: box.repo, searchPath: box.env.PATH }, { branch: "topic", owner });
  expect((await find("me")).number).toBe(0);
  expect(await find(undefined)).toBeUndefined();
});
