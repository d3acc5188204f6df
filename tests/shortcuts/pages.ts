import { afterAll, beforeAll } from "bun:test";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadRegistry } from "../../src/shortcuts/registry.ts";
import { placeAt } from "../../src/shortcuts/sources.ts";
import { writeFiles } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";

/** A Markdown file with these header lines and a description. */
export const page = (header = "", body = "Body.") => `---\ndescription: About it.\n${header}\n---\n${body}\n`;

/** For tests in this process: gives a function that lays out a project and a home of their own. */
export function useProjects() {
  const changes = new DisposableStack();
  let dir = "";
  beforeAll(() => {
    dir = realpathSync(mkdtempSync(join(tmpdir(), "hekate-test-")));
  });
  afterAll(() => {
    changes.dispose();
    rmSync(dir, { recursive: true, force: true });
  });

  return (files, homeFiles = {}) => {
    const machine = mkdtempSync(join(dir, "machine-"));
    const [repo, home, state] = ["repo", "home", "hekate"].map((name) => join(machine, name));
    changes.use(withVariables({ HOME: home, HEKATE_HOME: state, CLAUDE_CONFIG_DIR: join(home, ".claude") }));
    mkdirSync(join(repo, ".git"), { recursive: true });
    writeFiles(repo, files);
    writeFiles(home, homeFiles);
    return { repo, home, state, registry: (folders = [], cwd = repo) => loadRegistry(placeAt(cwd, folders)) };
  };
}
