import { expect } from "bun:test";
import { findPullRequest } from "../../src/git/github.ts";
import { setEnvironment } from "../../src/system/environment.ts";
import { addGitHub } from "../support/github.ts";
import { testWith } from "../support/programs.ts";
import { createSandbox } from "../support/sandbox.ts";

testWith("gh")(
  "a request from a fork is the user's only if the fork is, and never if it has been deleted",
  async () => {
    await using box = await createSandbox();
    const fromFork = (headRepositoryOwner, number) => ({
      ...{ number, url: `https://github.com/acme/app/pull/${number}`, state: "OPEN", headRefName: "topic" },
      ...{ isCrossRepository: true, headRepositoryOwner },
    });
    await addGitHub(box, { requests: [{ login: "Me" }, { login: "other" }, null].map(fromFork) });
    using _sandboxed = setEnvironment(box.env);
    const find = (owner) => findPullRequest({ repo: box.repo, searchPath: box.env.PATH }, { branch: "topic", owner });
    expect((await find("me")).number).toBe(0);
    expect(await find(undefined)).toBeUndefined();
  },
);
