// Commands that publish, deploy, or change something on a forge or in a cloud.
import { hasDeployWord, saysDeploy } from "./deploy-words.ts";
import type { Invocation } from "./invocation.ts";
import { entryFor, isAmong, type Options, readOptions } from "./options.ts";

const CHANGE =
  "(create|edit|delete|close|reopen|merge|comment|review|ready|upload|set|run|rerun|cancel|fork|rename|archive|sync|enable|disable|add)";

/** For each program, how its operands start when it publishes. */
const VERBS: Record<string, string> = {
  "npm pnpm yarn bun":
    "(workspaces? \\S+ )?(npm )?(publish|unpublish|deprecate|dist-tag (add|rm)|owner (add|rm))|(run(-script)? )?(deploy|release|publish)(:(?!\\S*(check|dry|notes|lint|test|verify|build))\\S+)?",
  "make just task rake": "(\\S+ )*release",
  "cargo gem poetry uv pdm hatch flit twine deno jsr lerna changeset vsce ovsx dart flutter maturin":
    "(\\+\\S+ )?(publish|upload|push|yank)",
  "mvn mvnw gradle gradlew sbt": "(\\S+ )*release:perform",
  "dotnet nuget mix pod": "(nuget |trunk )?push|hex.publish",
  "docker podman buildah": "((image|manifest|compose) )?push|stack deploy",
  "gh glab": `(pr|mr|issue|release|repo|gist|secret|variable|workflow|run|label|ssh-key) ${CHANGE}`,
  "kubectl oc": "apply|create|delete|replace|patch|scale|edit|set|drain|rollout (restart|undo)",
  helm: "install|upgrade|uninstall|delete|rollback|push",
  "terraform tofu terragrunt pulumi cdk sam serverless sls sst": "apply|destroy|deploy|up|import|remove",
  "netlify wrangler firebase fly flyctl railway eb amplify eas kamal cap goreleaser":
    "(\\S+ )?(deploy|publish|up|submit|release|push)",
  supabase: "\\S+ (deploy|push)",
  vercel: "$|redeploy|alias(?! (ls|list))|\\.",
  heroku: "container:release|run|pg:(psql|reset)|maintenance:(on|off)",
  "aws gcloud az gsutil":
    "(\\S+ ){0,3}(deploy|delete|rm|rb|up|(create|update|delete|put|terminate|publish)-\\S+)|(s3 |storage )?(cp|mv|r?sync) \\S+ (s3|gs):\\S+",
  "semantic-release release-it np gh-pages surge ansible-playbook": ".*",
};

/** For each program, its own equivalents of `--dry-run` and `--version`. */
const DRY_RUN_OPTIONS: Record<string, string> = {
  "make just rake cargo": "-n",
  "gradle gradlew": "-m",
  "semantic-release release-it": "-d -v",
  "ansible-playbook": "-C --check --syntax-check --list-tasks --list-hosts --list-tags",
  goreleaser: "--snapshot",
  vercel: "-v",
};

/** Every operand of these is a task. */
const TASK_RUNNERS = "make just task rake mvn mvnw gradle gradlew sbt";

/** These act on a hosted account, so any subcommand that names a change makes it there. */
const PLATFORMS =
  "vercel netlify wrangler firebase fly flyctl heroku railway supabase convex doctl eas eb amplify turso neonctl pscale gcloud az";
const PLATFORM_CHANGE =
  /(^|[:-])(add|create|set|unset|put|bulk|update|import|push|upload|rm|remove|delete|destroy|scale|restart|rollback|promote|buy|transfer)$/;
/** Their subcommands that work on the project's files. */
const ON_FILES = /^(migrations?|dev|local|init|gen|emulators:\S+|functions:create|plugins\S*|telemetry|config|help)$/;

function changesPlatform(program: string, { operands, has }: Options): boolean {
  if (!isAmong(program, PLATFORMS)) return false;
  if (has("--remote --linked") && operands.some((word) => isAmong(word, "execute apply reset"))) return true;
  const verb = operands.slice(0, 4).findIndex((word) => PLATFORM_CHANGE.test(word));
  return verb >= 0 && !operands.slice(0, verb + 1).some((word) => ON_FILES.test(word));
}

const VALUED =
  "-C -w -F -R -n -f -H -pl --prefix --cwd --dir --workspace --filter --repo --namespace --context --kubeconfig --profile --region --project --registry --config";

/** An emulator or a registry on this machine. */
const LOCAL_TARGET = /^--local$|(^|[=/])(localhost|127\.0\.0\.1)([:/]|$)/;

function publishes(call: Invocation): void {
  if (
    call.args.some((arg) => LOCAL_TARGET.test(arg) || /^(--dry-?run|--help|-h|--version)(=(?!false|none)|$)/.test(arg))
  )
    return;
  const what = "publishes, deploys or changes something beyond this machine";
  call.does({ kind: "forbidden", rule: "publish", what });
}

/** For a script that a shell or an interpreter is given. */
export function recordScript(call: Invocation, script: string, args: string[]): void {
  if (call.content(script) === undefined && hasDeployWord(script, args)) publishes(call);
}

/** `known` says that another table knows what the program's operands mean. */
export function recordPublishing(call: Invocation, { known }: { known: boolean }): void {
  const program = call.name.replace(/(-cli)?@.*|(?<=^netlify|^eas)-cli$|(?<=^firebase)-tools$/, "");
  const verbs = entryFor(program, VERBS);
  if (known && !verbs) return;
  const dryRunOptions = entryFor(program, DRY_RUN_OPTIONS) ?? "";
  if (call.args.some((arg) => arg !== "" && isAmong(arg, dryRunOptions))) return;
  // Terraform and Maven write long options with one dash; these must not be read as groups of short options.
  const args = call.args.filter((arg) => !/^-(?!X)\w[\w-]{2}/.test(arg));
  const options = readOptions(args, `${VALUED} -X --method`);
  const words = options.operands.slice(0, 8);
  if (isAmong(program, "aws gcloud az") && words.some((word) => /^(list|describe|get)(-|$)/.test(word))) return;
  if (
    (verbs && new RegExp(`^(${verbs})( |$)`).test(words.join(" "))) ||
    (isAmong(program, TASK_RUNNERS) ? words.some((task) => saysDeploy(task)) : hasDeployWord(program, call.args)) ||
    changesPlatform(program, options) ||
    (program === "gh" && changesThroughApi(call, options)) ||
    (program === "docker" && options.has("--push"))
  )
    publishes(call);
}

function changesThroughApi(call: Invocation, { operands, has, values }: Options): boolean {
  const [method = has("-f -F --field --raw-field --input") ? "POST" : "GET"] = values("-X --method");
  const isQuery = operands[1] === "graphql" && !call.args.some((arg) => arg.includes("mutation"));
  return operands[0] === "api" && method.toUpperCase() !== "GET" && !isQuery;
}
