// Which files hold secrets, by their name and place.
import { basename } from "node:path";
import { isWithin } from "../system/files.ts";
import { type GuardContext, zoneOf } from "./context.ts";
import { isFolder, readSmallFile } from "./disk.ts";
import { display } from "./symbols.ts";

export type Secret = "an env file" | "a private key" | "a credentials file" | "one of Hekate's keys";

const ENV_FILE = /^\.env([.*_-].*|rc\.local)?$|^[\w.*-]+\.env$|^\.dev\.vars$/;
const SOURCE_OR_PROSE = /\.([cm]?[jt]sx?|py|rb|go|rs|md|mdx|html|schema|vault|gpg|age|enc)$/;
const KEY_FILE = /^(id_(rsa|dsa|ecdsa|ed25519)([_.*-].*)?|ssh_host_\w+_key|.+\.(key|p8|p12|pfx|ppk|jks|keystore))$/;
const CREDENTIALS_NAME =
  /^(\.credentials\.json|\.git-credentials|[._]netrc|\.pgpass|\.vault-token|application_default_credentials\.json|(.*[_-])?service[_-]?account([_-]?key)?\.json|client_secret.*\.json|.*firebase-adminsdk.*\.json)$/;

/** Paths under the home folder. Some folders match too, since a program given one may read all its files. */
const CREDENTIALS_AT_HOME = new RegExp(
  `^(${[
    String.raw`\.aws(/(credentials|\*|sso(/.*)?|cli(/.*)?))?`,
    String.raw`\.azure(/(.*token.*|service_principal.*|\*))?`,
    String.raw`\.config/gcloud(/(.*credentials.*|access_tokens\.db|\*))?`,
    String.raw`\.config/(gh(/hosts\.yml)?|doctl/config\.yaml|rclone/rclone\.conf|sops/age/keys\.txt)`,
    String.raw`\.config/(hub|glab-cli/config\.yml|github-copilot/(hosts|apps)\.json|configstore/firebase-tools\.json)`,
    String.raw`(\.config/|Library/Preferences/)?\.?(netlify/config\.json|wrangler/config/.*|fly/config\.yml|railway/config\.json)`,
    String.raw`\.kaggle/kaggle\.json|\.config/stripe/config\.toml|\.copilot/config\.json`,
    String.raw`(Library/Keychains|\.local/share/keyrings|\.password-store)(/.*)?`,
    String.raw`\.kube(/config)?`,
    String.raw`\.docker/config\.json`,
    String.raw`\.gnupg(/(private-keys.*|secring\.gpg))?`,
    String.raw`\.(cargo|gem|terraform\.d)/credentials.*`,
    String.raw`\.(npmrc|pypirc|s3cfg|boto|my\.cnf)`,
  ].join("|")})$`,
  "i",
);

/** Most tools keep a login near the top of a hidden folder, under a name that says so: `.codex/auth.json`. */
const LOGIN_AT_HOME =
  /^(\.[^/]+|Library)\/([^/]+\/){0,3}([^/]*[._-])?(o?auth|creds|credentials?|tokens?|secrets?|api[_-]?keys?)(\.(json|ya?ml|toml|ini|txt|db))?$/i;

function isCredentialsAtHome(path: string, context: GuardContext): boolean {
  if (!isWithin(path, context.home)) return false;
  const below = display(path.slice(context.home.length + 1));
  if (CREDENTIALS_AT_HOME.test(below)) return true;
  return LOGIN_AT_HOME.test(below) && !isFolder(path) && zoneOf(path, context) === "home";
}

/** Whether a file is a template such as .env.example, which holds no real secrets. */
export const isTemplate = (path: string) =>
  /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults)(\.|$)/i.test(basename(path)) &&
  !/\.(com|org|net)\./.test(basename(path));

/** A glob is matched by its text: `.env*` and `*.pem` name secrets, and `*` does not. */
export function secretAt(path: string, context: GuardContext): Secret | undefined {
  // macOS finds .env under the name .ENV too.
  const name = display(basename(path)).toLowerCase();
  if (isWithin(path, context.keys)) return "one of Hekate's keys";
  if (isTemplate(name) || name.endsWith(".pub") || SOURCE_OR_PROSE.test(name)) return undefined;
  // A Python environment is often a folder named .env.
  if (ENV_FILE.test(name))
    return isFolder(path) || /^(process|import\.meta)\.env$/.test(name) ? undefined : "an env file";
  if (name === ".ssh" || isSshKey(path)) return "a private key";
  if (KEY_FILE.test(name)) return /pub/.test(name) ? undefined : "a private key";
  if (name.endsWith(".pem")) return isPrivatePem(path, name) ? "a private key" : undefined;
  const atHome = isCredentialsAtHome(path, context);
  return atHome || CREDENTIALS_NAME.test(name) || path.endsWith("/.aws/credentials") ? "a credentials file" : undefined;
}

/** A key in `.ssh` may have any name, so every file counts as one except ssh's own well-known files. */
function isSshKey(path: string): boolean {
  const at = path.lastIndexOf("/.ssh/");
  return at >= 0 && !/\/(config|known_hosts|authorized_keys|allowed_signers)/.test(path.slice(at));
}

/** Certificates and keys both use .pem, so the content decides, or the name if the file cannot be read. */
function isPrivatePem(path: string, name: string): boolean {
  const content = readSmallFile(path);
  if (content.includes("-----BEGIN")) return content.includes("PRIVATE KEY");
  return /priv/.test(name) || !/pub|dhparam|^(?!.*key).*(cert|chain|crt|csr|bundle|root|\bca\b)/.test(name);
}
