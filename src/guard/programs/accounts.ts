// Commands that print or change what another tool keeps for the user: a login, or settings outside any project.
import type { Invocation } from "./invocation.ts";
import { entryFor, readOptions } from "./options.ts";

/** For each password store, how its arguments start when it prints a password. */
const PRINTS_PASSWORD: Record<string, string> = {
  security: "(-\\w+ )*(find-\\w+-password .*(?<!\\S)-[a-z]?[wg][a-z]?|dump-keychain|export)",
  "secret-tool": "lookup|search",
  keyring: "get",
  git: "credential(-\\w+)? (fill|get)",
};

/** The user's own commands often pass such a token on to a program, so only agents are refused. */
const PRINTS_TOKEN: Record<string, string> = {
  "gh glab": "auth (token|status .*(?<!\\S)(--show-token|-t))",
  gcloud: "auth (\\S+ )?print-\\S+",
  aws: "configure (export-credentials|get \\S*(secret|token)\\S*)|ecr get-login-password",
  az: "account get-access-token",
  "heroku fly flyctl": "auth[: ]token",
  "kubectl oc": "config view .*--(raw|flatten)",
  op: "read|item get",
  "pass gopass": "show",
};

const CHANGES_SETTINGS: Record<string, string> = {
  "gh glab": "auth (setup-git|switch|refresh)|(config|alias) set|extension (install|remove|upgrade)",
  "npm pnpm pip": "(config )?(set|unset|delete)|adduser",
  poetry: "config [^-]\\S* [^-]\\S*",
  "conda mamba": "init|config .*--(add|set|append|remove)",
  gcloud: "config (set|unset)|auth (activate-service-account|configure-docker|revoke)",
  aws: "configure( set| sso|$)",
  "kubectl oc": "config (use|set|unset|delete|rename)\\S*",
  go: "env -[wu]",
  rustup: "default \\S+",
  "pyenv rbenv nodenv asdf": "global \\S+",
  nvm: "alias \\S+ \\S+",
  defaults: "write|delete",
  crontab: "(?!-l)\\S+",
};

/** Programs that have `login` and `logout`, alone or after one word such as `auth`. */
const WITH_LOGIN =
  "gh glab npm pnpm yarn cargo docker podman helm gcloud az aws vercel netlify wrangler firebase fly flyctl heroku railway supabase convex eas terraform pulumi huggingface-cli hf claude codex opencode";

export function recordAccountUse(call: Invocation, program: string): void {
  const startsAsIn = (table: Record<string, string>) => {
    const start = entryFor(program, table);
    return start !== undefined && new RegExp(`^(${start})( |$)`).test(call.args.slice(0, 20).join(" "));
  };
  const remedy = "Leave that to the user, and say what it is needed for.";
  if (startsAsIn(PRINTS_PASSWORD)) {
    call.does({ kind: "forbidden", rule: "secrets", what: "prints a stored password or login", remedy });
  } else if (startsAsIn(PRINTS_TOKEN)) {
    call.does({ kind: "forbidden", rule: "publish", what: "fetches one of the user's tokens", remedy });
  } else if (
    startsAsIn(CHANGES_SETTINGS) ||
    startsAsIn({ [WITH_LOGIN]: "((auth|sso|registry)[ :])?log(in|out)(?! status)" })
  ) {
    const options = readOptions(call.args, "--location");
    if (options.has("--local --site --help -h") || options.values("--location").includes("project")) return;
    const remedy = "Set it for one command, with an option or a variable, or in a file in your worktree.";
    call.does({
      kind: "forbidden",
      rule: "outside",
      what: `changes the user's own login or settings for ${program}`,
      remedy,
    });
  }
}
