// Gives a sandbox the real `gh`, a mock of GitHub's API, and an `origin` at github.com that is really a folder.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { serveGitHub } from "./github-api.ts";
import { addOrigin } from "./origin.ts";
import { writeFiles } from "./sandbox.ts";

export async function addGitHub(box, content = {}) {
  const origin = await addOrigin(box);
  const records = { issues: {}, requests: [], runs: [], threads: [], reviews: [], checks: [], ...content };
  const socket = join(box.dir, "github.sock");
  const headOf = (branch) => origin.git("rev-parse", "--verify", "-q", `refs/heads/${branch}`).catch(() => "");
  serveGitHub(socket, records, headOf).unref();

  symlinkSync(Bun.which("gh"), join(box.bin, "gh"));
  writeFiles(box.home, { ".config/gh/config.yml": `version: "1"\nhttp_unix_socket: ${socket}\n` });
  writeFiles(box.bin, {
    "git-ssh": `#!/bin/sh\nfor last; do :; done\nexec git "$(echo "\${last%% *}" | cut -c5-)" '${origin.bare}'\n`,
  });
  await box.git("config", "core.sshCommand", join(box.bin, "git-ssh"));
  await box.git("config", "ssh.variant", "simple");
  await box.git("remote", "set-url", "origin", "git@github.com:acme/app.git");
  Object.assign(box.env, { GH_TOKEN: "dummy-github-token", GH_TELEMETRY: "false" });

  return {
    ...origin,
    requests: () => records.requests,
    set: (changes) => Object.assign(records, changes),
    /** What the "Squash and merge" button does to the latest pull request. */
    async squashMerge() {
      const request = records.requests.at(-1);
      await origin.squash(request.headRefName, request.baseRefName, request.title);
      Object.assign(request, { state: "MERGED", headRefOid: await headOf(request.headRefName) });
      await origin.git("branch", "-D", request.headRefName);
    },
  };
}

/** A review thread whose comments are `[id, body, who]`; `who` is "user", or an association with the repository. */
export function thread(path, comments, isResolved = false) {
  const nodes = comments.map(([id, body, who = "MEMBER"]) => ({
    url: `https://github.com/acme/app/pull/1#discussion_r${id}`,
    body,
    diffHunk: "@@ -0,0 +1 @@\n+the line under review",
    viewerDidAuthor: who === "user",
    authorAssociation: who === "user" ? "OWNER" : who,
    author: { __typename: "User", login: who.toLowerCase() },
  }));
  return { isResolved, path, line: 1, comments: { nodes } };
}
