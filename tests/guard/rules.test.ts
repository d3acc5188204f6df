import { afterAll, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DELETIONS, HARMLESS, LOSSES, SECRETS } from "./cases.ts";
import { createMachine } from "./machine.ts";

const machine = await createMachine();
afterAll(() => machine[Symbol.asyncDispose]());

test("recursive deletion of what matters, or of what cannot be known, is denied", async () => {
  expect(await machine.misjudged(DELETIONS, "deny delete")).toEqual([]);
});

test("showing, writing or sending a secret is denied", async () => {
  expect(await machine.misjudged(SECRETS, "deny secrets")).toEqual([]);
});

test("git commands that destroy work are a question for the user, and denied for an agent", async () => {
  expect(await machine.misjudged(LOSSES, "ask git")).toEqual([]);
  expect(await machine.misjudged(LOSSES, "deny git", { as: "agent" })).toEqual([]);
});

test("everyday work and dangerous words as data are allowed", async () => {
  expect(await machine.misjudged(HARMLESS, "allow")).toEqual([]);
  expect(await machine.misjudged(HARMLESS, "allow", { as: "agent" })).toEqual([]);
});

test("a denial outweighs a question, wherever it stands", async () => {
  const both = ["git reset --hard; rm -rf ~", "rm -rf ~; git reset --hard"];
  expect(await machine.misjudged(both, "deny delete")).toEqual([]);
});

test("the file tools keep off secrets, through a link too", async () => {
  const denied = [
    ["Read", { file_path: "<PROJECT>/settings.txt" }],
    ["Read", { file_path: "~/.aws/credentials" }],
    ["Read", { file_path: "<STATE>/keys/glm" }],
    ["Write", { file_path: "api/.env.staging", content: "" }],
    ["MultiEdit", { file_path: ".env", edits: [] }],
    ["Grep", { pattern: "A", path: ".env" }],
    ["Grep", { pattern: "A", path: "<HOME>/.ssh", output_mode: "content" }],
    ["Grep", { pattern: "A", glob: "**/.env*", output_mode: "content" }],
    ["Grep", { pattern: "A", glob: "*.{ts,env}", output_mode: "content" }],
    ["Grep", { pattern: "PRIVATE", "-i": true, glob: "*.json", output_mode: "content" }],
  ];
  const allowed = [
    ["Read", { file_path: "<PROJECT>/.env.test" }],
    ["Read", { file_path: 7 }],
    ["Write", { file_path: "<HOME>/notes.md", content: "cat .env" }],
    ["Grep", { pattern: "TOKEN", output_mode: "content" }],
    ["Grep", { pattern: "TOKEN", glob: "*.{ts,json}", output_mode: "content" }],
    ["Grep", { pattern: "private", glob: "*.json !service-account.json", output_mode: "content" }],
    ["Grep", { pattern: "TOKEN", path: ".env", output_mode: "count" }],
    ["WebFetch", { url: "https://example.com/.env" }],
  ];
  expect(await machine.misjudged(denied, "deny secrets")).toEqual([]);
  expect(await machine.misjudged(allowed, "allow")).toEqual([]);
});

test("a session that starts in the home folder does not own what is there", async () => {
  expect(await machine.misjudged(["rm -rf Documents"], "deny delete", { as: "userAtHome" })).toEqual([]);
});

test("the user's config allows and denies commands, each by itself", async () => {
  const config = { allow: ["rm -rf ~/.cache/*", "git reset --hard *"], deny: "terraform destroy" };
  const misjudged = (calls, expected) => machine.misjudged(calls, expected, { config });

  expect(
    await misjudged(["sudo rm -rf $HOME/.cache/vite", "git reset --hard", "echo terraform destroy"], "allow"),
  ).toEqual([]);
  const beyond = ["rm -rf ~/.cache/a ~", "rm -rf ~/.cache/../x", "rm -rf ~/.cache/$X", "git reset --hard; rm -rf ~"];
  expect(await misjudged(beyond, "deny delete")).toEqual([]);
  expect(await misjudged(["sh -c 'terraform -chdir=infra destroy -auto-approve'"], "deny config")).toEqual([]);
});

test("a pattern may be written as the command is typed", async () => {
  const config = {
    allow: ['/bin/rm -rf "$HOME/scratch/*"'],
    deny: ["./deploy.sh", "source prod.sh"],
    secret_paths: ["**/vault/"],
  };
  expect(await machine.misjudged(["rm -rf ~/scratch/a"], "allow", { config })).toEqual([]);
  expect(await machine.misjudged(["./deploy.sh prod", "source prod.sh"], "deny config", { config })).toEqual([]);
  expect(await machine.misjudged(["cat vault/a"], "deny secrets", { config })).toEqual([]);
});

test("a pattern for the programs of one folder does not stand for every program", async () => {
  const [allow, deny] = [{ allow: ["./scripts/* *"] }, { deny: ["~/deploy/*"] }];
  expect(await machine.misjudged(["rm -rf ~"], "deny delete", { config: allow })).toEqual([]);
  expect(await machine.misjudged(["ls"], "allow", { config: deny })).toEqual([]);
  expect(await machine.misjudged(["./deploy-eu"], "deny config", { config: { deny: ["deploy-*"] } })).toEqual([]);
});

test.each(["grep -rE 'TOKEN|PASS' .", "rg -uu TOKEN", "grep -r BEGIN certs"])(
  "%s passes with the option that its denial names",
  async (search) => {
    const [, option] = /Leave it out with (.*?), or/.exec((await machine.judge(search)).reason);
    expect(await machine.judge(`${search} ${option}`)).toEqual({ verdict: "allow" });
  },
);

test("a project inside a repository in a temporary folder is no scratch", async () => {
  await machine.git("init", "-q", machine.dir);
  const wrong = await machine.misjudged(["git -C <SANDBOX>/tmp reset --hard"], "ask git");
  rmSync(join(machine.dir, ".git"), { recursive: true });
  expect(wrong).toEqual([]);
});

test("the user's config opens paths and names more secrets", async () => {
  const config = { allow_paths: ["~/scratch", ".env.local"], secret_paths: ["*.tfvars", "**/vault"] };
  const opened = ["rm -rf ~/scratch/a", "echo a > ~/scratch/a", "cat <PROJECT>/.env.local"];

  expect(await machine.misjudged(opened, "allow", { config, as: "agent" })).toEqual([]);
  expect(await machine.misjudged(["rm -rf ~/scratch/../x"], "deny delete", { config })).toEqual([]);
  expect(await machine.misjudged(["cat a/prod.tfvars", "cat vault/a", "cat .env"], "deny secrets", { config })).toEqual(
    [],
  );
});

test("the user's config turns a rule off, or limits the guard to agents", async () => {
  const verdict = async (command, options) => (await machine.judge(command, options)).verdict;

  expect(await verdict("cat .env", { config: { off: ["secrets"] } })).toBe("allow");
  expect(await verdict("cat .env; rm -rf ~", { config: { off: ["secrets"] } })).toBe("deny");
  expect(await verdict("rm -rf ~", { config: { scope: "agents" } })).toBe("allow");
  expect(await verdict("rm -rf ~", { config: { scope: "agents" }, as: "agent" })).toBe("deny");
});
