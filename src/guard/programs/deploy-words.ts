// Whatever the program, a subcommand, task or script that is called `deploy` or `publish` most likely does that.
import { basename } from "node:path";
import { isAmong } from "./options.ts";

/** With one of these, a name such as `deploy:check` or `publishToMavenLocal` stands for work on this machine. */
const LOCAL_WORDS =
  "check checks dry dryrun notes lint test tests spec verify validate build local localhost m2 plan prepare pre vendor config help status list";

/** After these programs and subcommands, a word is the name of a file, package, test or resource. */
const TAKES_NAMES = [
  "wc du tree stat file which type man help info why view show get describe explain list ls search logs status open code",
  "test t pytest unittest jest vitest mocha ava playwright rspec phpunit ctest bench",
  "lint check fmt format mypy pyright flake8 pylint isort shellcheck shfmt yamllint hadolint ansible-lint tflint tsc",
  "build template init new create generate g gen make install i add remove rm uninstall update venv virtualenv",
  "useradd adduser groupadd passwd usermod ssh",
].join(" ");

/** Here the word means a local build, a database migration or a message to a queue. */
const OTHER_MEANING = /^(dotnet publish|prisma migrate|(artisan|yalc|redis-cli|valkey-cli|nats|mqtt|rabbitmqadmin) )/;

/** After any other option, a word may be that option's value. */
const FLAG = /^(--|-[vqy]|--(verbose|quiet|silent|yes|force|debug|prod|production|ci|no-[\w-]+)|.*=.*)$/;

/** Whether a name such as `deploy`, `site:deploy:prod` or `gh-deploy` says so. */
export function saysDeploy(name: string): boolean {
  const words = /^[\w:-]+$/.test(name) ? name.split(/[:_-]|(?=[A-Z])/).map((word) => word.toLowerCase()) : [];
  return words.some((word) => isAmong(word, "deploy publish")) && !words.some((word) => isAmong(word, LOCAL_WORDS));
}

export function hasDeployWord(program: string, args: string[]): boolean {
  const name = basename(program);
  if (/^(deploy|publish)/.test(name) && saysDeploy(name.replace(/\.\w+$/, ""))) return true;
  const [first = "", second = ""] = args.filter((arg, index) => {
    const before = args[index - 1] ?? "";
    return !arg.startsWith("-") && (!before.startsWith("-") || FLAG.test(before));
  });
  if (isAmong(name, TAKES_NAMES) || OTHER_MEANING.test(`${name} ${first}`)) return false;
  if (saysDeploy(first)) return !isAmong(second, LOCAL_WORDS);
  if (isAmong(first, "run run-script task")) return saysDeploy(second);
  return /^[a-z][\w-]*$/.test(first) && !isAmong(first, TAKES_NAMES) && isAmong(second, "deploy publish");
}
