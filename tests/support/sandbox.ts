// A scratch machine: its own HOME, Hekate home and repository, and an environment built from nothing.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";
import { binary, root } from "../../scripts/compile.ts";
import { killProcessTree } from "../../src/system/processes.ts";

export const realClaude = realpathSync(join(root, "node_modules", ".bin", "claude"));

/** Nothing listens here. As the proxy for all but loopback, it keeps any default address from being reached. */
const NOWHERE = "http://127.0.0.1:9";

const HOOK_EVENTS =
  "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop StopFailure PreCompact SessionEnd";

/** Polls until the probe gives something truthy, and returns that. */
export async function until(probe, limitMs = 120_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await Bun.sleep(25)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${probe}`);
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
}

export async function createSandbox({ files = { "README.md": "# Sample\n" }, repoName = "repo", env = {} } = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "hekate-test-")));
  const [home, state, bin, repo] = ["home", "hekate", "bin", repoName].map((name) => join(dir, name));
  for (const folder of [home, state, bin, repo, join(dir, "tmp")]) mkdirSync(folder, { recursive: true });
  symlinkSync(realClaude, join(bin, "claude"));
  symlinkSync(binary, join(bin, "hekate"));
  const toolFolders = ["node", "git"].map((tool) => dirname(Bun.which(tool)));

  const box = {
    dir,
    home,
    /** HEKATE_HOME. */
    state,
    /** First on PATH. */
    bin,
    repo,
    env: {
      PATH: [...new Set([bin, ...toolFolders, "/usr/bin", "/bin"])].join(":"),
      HOME: home,
      HEKATE_HOME: state,
      TMPDIR: join(dir, "tmp"),
      LANG: "C.UTF-8",
      GIT_CONFIG_NOSYSTEM: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      HTTPS_PROXY: NOWHERE,
      HTTP_PROXY: NOWHERE,
      NO_PROXY: "127.0.0.1,localhost",
      // Marks every process that this sandbox starts, so that it ends those and no others.
      SANDBOX_ID: dir,
      ...env,
    },

    /** Starts a program; `done` resolves with its exit code and output. */
    start(argv, { cwd = repo, env = {}, stdin = "" } = {}) {
      const child = Bun.spawn(argv, {
        cwd,
        env: { ...box.env, ...env },
        stdin: stdin.length > 0 ? Buffer.from(stdin) : "ignore",
        stdout: "pipe",
        stderr: "pipe",
      });
      const done = Promise.all([child.exited, child.stdout.text(), child.stderr.text()]).then(
        ([code, stdout, stderr]) => ({
          code,
          stdout,
          stderr,
          get json() {
            return stdout.trim().startsWith("{") || stdout.trim().startsWith("[") ? JSON.parse(stdout) : undefined;
          },
        }),
      );
      return { child, done };
    },
    exec: (argv, options = {}) => box.start(argv, options).done,

    /** Runs the compiled binary. A last argument that is an object holds `cwd`, `env` or `stdin`. */
    hekate(...args) {
      const options = typeof args.at(-1) === "object" ? args.pop() : {};
      return box.exec([binary, ...args], options);
    },

    /** Gives `hekate hook` one event, as Claude Code would. */
    hook(event, fields = {}, options = {}) {
      const payload = { hook_event_name: event, session_id: "session-1", transcript_path: "", cwd: repo, ...fields };
      return box.hekate("hook", { stdin: JSON.stringify(payload), ...options });
    },

    /** Types a prompt into the real Claude Code as the user, with `hekate hook` in their settings. */
    claude(model, prompt, { args = [], hooks = true, env = {}, cwd = repo } = {}) {
      const entry = [{ hooks: [{ type: "command", command: binary, args: ["hook"] }] }];
      const settings = { hooks: Object.fromEntries(HOOK_EVENTS.split(" ").map((event) => [event, entry])) };
      const flags = ["--output-format", "json", "--allowedTools", "Bash,Read,Edit,Write,Grep,Skill"];
      return box.exec(
        [realClaude, "-p", ...flags, ...(hooks ? ["--settings", JSON.stringify(settings)] : []), ...args],
        {
          cwd,
          stdin: prompt,
          env: { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_AUTH_TOKEN: "dummy-user-token", ...env },
        },
      );
    },

    /** Runs git in the repository (or after `-C DIR`), and returns its trimmed output. Throws if it fails. */
    async git(...args) {
      const { code, stdout, stderr } = await box.exec(["git", ...args]);
      if (code !== 0) throw new Error(`git ${args.join(" ")} failed: ${stderr}${stdout}`);
      return stdout.trim();
    },

    async commit(changes, subject = "Change files") {
      writeFiles(repo, changes);
      await box.git("add", "-A");
      await box.git("commit", "-q", "--no-verify", "-m", subject);
      return box.git("rev-parse", "HEAD");
    },

    /** Writes Hekate's config from an object, or from TOML text. */
    configure: (config) =>
      writeFiles(state, { "config.toml": typeof config === "string" ? config : stringify(config) }),

    async [Symbol.asyncDispose]() {
      await killProcessTree({ tag: ["SANDBOX_ID", dir] }, 0);
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };

  writeFiles(home, { ".gitconfig": "[user]\nname = Test User\nemail = user@example.com\n" });
  await box.git("init", "-q", "-b", "main");
  if (Object.keys(files).length > 0) await box.commit(files, "Start the project");
  return box;
}
