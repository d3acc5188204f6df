// Runs the binary through the hooks of an ordinary session, and has Bun note which functions each one uses.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const tool = (tool_name: string, tool_input: object) => ({ tool_name, tool_input });
const command = tool("Bash", { command: 'cd src && grep -n "total" *.ts | head; git add -A && npm test 2>&1 > log' });
const edit = tool("Edit", { file_path: "src/a.ts", old_string: "a", new_string: "b" });

/** The most frequent first. They are only shown to the hook, and nothing runs them. */
const CALLS: [session: "agent" | "user", event: string, fields: object][] = [
  ["agent", "PreToolUse", tool("Read", { file_path: "src/a.ts" })],
  ["agent", "PreToolUse", edit],
  ["agent", "PreToolUse", command],
  ["agent", "PostToolUse", edit],
  ["user", "UserPromptSubmit", { prompt: "Go on" }],
  ["agent", "PostToolUseFailure", { ...command, error: "Error: Cannot find module './tax'" }],
  ["user", "UserPromptSubmit", { prompt: "Ask ~reviewer" }],
];

/** Returns the files for `bun build --bytecode-order`. The binary gets only `folder` and git. */
export function recordProfiles(binary: string, folder: string): string[] {
  const cwd = join(folder, "project");
  const state = join(folder, "state");
  const agents = join(folder, ".claude", "agents");
  for (const path of [join(cwd, "src"), agents]) mkdirSync(path, { recursive: true });
  writeFileSync(join(agents, "reviewer.md"), "---\ndescription: Reviews a change.\n---\nRead the diff.\n");
  const user = { HOME: folder, HEKATE_HOME: state, PATH: process.env.PATH };
  const agent = { ...user, HEKATE_ROLE: "agent", HEKATE_ATTEMPT: "w", HEKATE_TASK: "e.t", HEKATE_WORKTREE: cwd };
  // Lessons belong to a repository that has a commit.
  const author = "-c user.name=Hekate -c user.email=hekate@localhost";
  Bun.spawnSync(["/bin/sh", "-c", `git init && git ${author} commit --allow-empty -m Start`], { cwd, env: user });

  function runAll(orderFile?: (nth: number) => string): void {
    for (const [nth, [session, event, fields]] of CALLS.entries()) {
      const stdin = Buffer.from(JSON.stringify({ hook_event_name: event, session_id: "s", cwd, ...fields }));
      const env = { ...(session === "agent" ? agent : user), BUN_BYTECODE_ORDER_OUT: orderFile?.(nth) };
      Bun.spawnSync([binary, "hook"], { cwd, env, stdin });
    }
  }
  const orderFile = (nth: number) => join(folder, `${nth}.order`);
  // The first round makes the database and the caches, which is work that later hooks never do.
  runAll();
  runAll(orderFile);
  return CALLS.map((_, nth) => orderFile(nth)).filter(existsSync);
}
