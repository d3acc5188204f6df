// Commands that publish, deploy, or change something on a forge or in a cloud.
import type { Invocation } from "./invocation.ts";
import { isAmong, readOptions } from "./options.ts";

const CHANGE =
  "(create|edit|delete|close|reopen|merge|comment|review|ready|upload|set|run|rerun|cancel|fork|rename|archive|sync|enable|disable|add)";

/** For each program, how its operands start when it publishes. */
const VERBS: Record<string, string> = {
  "npm pnpm yarn bun":
    "(workspaces? \\S+ )?(npm )?(publish|unpublish|deprecate|dist-tag (add|rm)|owner (add|rm))|(run(-script)? )?(deploy|release|publish)(:(?!\\S*(check|dry|notes|lint|test|verify|build))\\S+)?",
  "make just task rake": "(\\S+ )*(deploy|release|publish)",
  "cargo gem poetry uv pdm hatch flit twine deno jsr lerna changeset vsce ovsx dart flutter maturin":
    "(\\+\\S+ )?(publish|upload|push|yank)",
  "mvn mvnw gradle gradlew sbt": "(\\S+ )*(\\S*:)?(deploy|publish|release:perform)",
  "dotnet nuget mix pod": "(nuget |trunk )?push|hex.publish",
  "docker podman buildah": "((image|manifest|compose) )?push|stack deploy",
  "gh glab": `(pr|mr|issue|release|repo|gist|secret|variable|workflow|run|label|ssh-key) ${CHANGE}`,
  "kubectl oc": "apply|create|delete|replace|patch|scale|edit|set|drain|rollout (restart|undo)",
  helm: "install|upgrade|uninstall|delete|rollback|push",
  "terraform tofu terragrunt pulumi cdk sam serverless sls sst": "apply|destroy|deploy|up|import|remove",
  "netlify wrangler firebase fly flyctl railway eb amplify eas kamal cap goreleaser":
    "(\\S+ )?(deploy|publish|up|submit|release|push)",
  supabase: "\\S+ (deploy|push)",
  vercel: "$|deploy|promote|rollback|remove|\\.",
  heroku: "container:(push|release)|releases:rollback|config:set|apps:destroy",
  "aws gcloud az gsutil":
    "(?!.* (list|describe)( |$))(\\S+ ){0,3}(deploy|delete|rm|rb|up|(create|update|delete|put|terminate|publish)-\\S+)|(s3 |storage )?(cp|mv|r?sync) \\S+ (s3|gs):\\S+",
  "semantic-release release-it np gh-pages surge ansible-playbook": ".*",
};

/** For each program, its own equivalents of `--dry-run` and `--version`. */
const DRY_RUN_OPTIONS: Record<string, string> = {
  "make just rake cargo": "-n",
  "gradle gradlew": "-m",
  "semantic-release release-it": "-d -v",
  "aws gcloud az gsutil": "--dryrun",
  "ansible-playbook": "-C --check --syntax-check --list-tasks --list-hosts --list-tags",
  goreleaser: "--snapshot",
  vercel: "-v",
};

const entryFor = (program: string, table: Record<string, string>) =>
  Object.entries(table).find(([names]) => isAmong(program, names))?.[1];

const VALUED =
  "-C -w -F -R -n -f -H -pl --prefix --cwd --dir --workspace --filter --repo --namespace --context --kubeconfig --profile --region --project --registry --config";

export function recordPublishing(call: Invocation): void {
  const program = call.name.replace(/@.*/, "");
  const verbs = entryFor(program, VERBS);
  if (!verbs) return;
  // Terraform and Maven write long options with one dash; these must not be read as groups of short options.
  const args = call.args.filter((arg) => !/^-(?!X)\w[\w-]{2}/.test(arg));
  const options = readOptions(args, `${VALUED} -X --method`);
  if (options.has("--dry-run --help -h --version")) return;
  const [method = options.has("-f -F --field --raw-field --input") ? "POST" : "GET"] = options.values("-X --method");
  const isQuery = options.operands[1] === "graphql" && !call.args.some((arg) => arg.includes("mutation"));
  const callsApi = call.name === "gh" && options.operands[0] === "api" && method.toUpperCase() !== "GET" && !isQuery;
  const pushesImage = call.name === "docker" && options.has("--push");
  if (!callsApi && !pushesImage && !new RegExp(`^(${verbs})( |$)`).test(options.operands.slice(0, 8).join(" "))) return;
  const dryRunOptions = entryFor(program, DRY_RUN_OPTIONS) ?? "";
  if (call.args.some((arg) => arg !== "" && isAmong(arg, dryRunOptions))) return;
  const what = "publishes, deploys or changes something beyond this machine";
  call.does({ kind: "forbidden", rule: "publish", what });
}
