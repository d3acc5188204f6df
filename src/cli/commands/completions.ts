import { basename } from "node:path";
import { environment } from "../../system/environment.ts";
import { command } from "../command.ts";
import { type Commands, completionScript, SHELLS } from "../completion-scripts.ts";
import { print } from "../output.ts";
import { choice } from "../parse.ts";

/** The table of commands imports this file, so it passes itself in. */
export const completions = (commands: Commands) =>
  command({
    summary: "Print the completion script for bash, zsh or fish",
    examples: [
      `echo 'eval "$(hekate completions bash)"' >> ~/.bashrc`,
      `echo 'eval "$(hekate completions zsh)"' >> ~/.zshrc`,
      "hekate completions fish > ~/.config/fish/completions/hekate.fish",
    ],
    args: {
      shell: { type: "positional", required: false, valueHint: SHELLS.join("|"), description: "By default your own" },
    },
    async run({ shell = basename(environment().variables.SHELL ?? "bash") }) {
      print(await completionScript(choice("shell that Hekate completes", shell, SHELLS), commands));
    },
  });
