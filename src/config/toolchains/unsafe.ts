// A check must end by itself, leave the files as they are, and need nothing but the worktree.

const WRITES =
  /--(?:fix(?![\w-]|=false)|write|apply|update-?snapshots?|in-place|auto-?correct)|\b(?:prettier|gofmt|goimports|gofumpt|shfmt)\b[^&|;\n]* -\w*w\b|\b(?:jest|vitest)\b[^&|;\n]* -u\b|\bgo (?:fmt|mod tidy)\b|\brubocop -[aA]\b/i;

/** These rewrite files unless a flag says otherwise. */
const FORMATS =
  /\b(?:cargo (?:\+\S+ )?fmt|black|isort|cog|ruff format|deno fmt|mix format|dotnet format|pint|php-cs-fixer fix)\b(?![^&|;\n]*--(?:check|diff|verify|test|dry-run))/;

const WATCHES =
  /--watch(?:All)?(?![\w-]|[= ]false)|\b(?:nodemon|watchexec|cargo watch|vitest (?:watch|dev)|tsc -w)\b|--ui\b/;

const NEEDS_STACK =
  /\b(?:playwright test|cypress|wdio|nightwatch|detox|start-server-and-test|docker(?:-compose)?|podman|kubectl|vagrant|sudo)\b/;

const PUBLISHES = /\b(?:publish(?![\w-])(?!.*--dry-run)|deploy|git push|semantic-release|codecov|coveralls)\b/;

/** `script` is a command with the text of all that it calls. */
export const isUnfitForCheck = (script: string) =>
  [WRITES, FORMATS, WATCHES, NEEDS_STACK, PUBLISHES].some((pattern) => pattern.test(script));
