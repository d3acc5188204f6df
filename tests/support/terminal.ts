// An interactive program, in a tmux server of the sandbox's own.

import { join } from "node:path";
import { realClaude, until, writeFiles } from "./sandbox.ts";

/** The user's interactive Claude Code on the scripted model, with the settings that `hekate init` wrote. */
export async function openSession(box, model, ...args) {
  const account = { hasCompletedOnboarding: true, projects: { [box.repo]: { hasTrustDialogAccepted: true } } };
  writeFiles(box.home, { ".claude.json": JSON.stringify(account) });
  const terminal = await openTerminal(box, [realClaude, ...args], {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_AUTH_TOKEN: "dummy-user-token",
  });
  await terminal.shows(/❯/);
  return terminal;
}

export async function openTerminal(box, argv, variables = {}) {
  const env = { SHELL: Bun.which("bash"), ...variables };
  const tmux = (...words) =>
    box.exec(["tmux", "-u", "-S", join(box.dir, "tmux"), "-f", "/dev/null", ...words], { env });
  await tmux("new-session", "-d", "-x", "160", "-y", "100", ...argv);
  const screen = async () => (await tmux("capture-pane", "-p", "-J")).stdout;
  const shows = (pattern) =>
    until(async () => pattern.test(await screen()), 60_000).catch(async () => {
      throw new Error(`the screen never showed ${pattern}:\n${await screen()}`);
    });
  return {
    shows,
    /** A dialog ignores keys at first, in case they were meant for the input box. */
    async agree(question = /Do you want to proceed/) {
      await shows(question);
      while (question.test(await screen())) await tmux("send-keys", "Enter").then(() => Bun.sleep(300));
    },
    async type(text) {
      await tmux("send-keys", "-l", text);
      // An Enter that comes with the text is taken for part of a paste.
      await until(async () => (await screen()).includes(text));
      await Bun.sleep(300);
      await tmux("send-keys", "Enter");
    },
  };
}
