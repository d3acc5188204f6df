import { afterAll, expect, test } from "bun:test";
import { createMachine } from "./machine.ts";

const machine = await createMachine();
afterAll(() => machine[Symbol.asyncDispose]());

const STASH = ["git stash", "git stash pop", "git stash push -m wip"];
const REFS = [
  "git update-ref -d refs/heads/main",
  "git branch -D topic",
  "git fetch . HEAD:topic",
  "git tag v2",
  "git config user.name Agent",
  "git remote set-url origin x",
  "git worktree prune",
];
const inCheckout = (command) => `cd <PROJECT> && ${command}`;

const LIMITS = {
  push: ["git push", "git push --force-with-lease origin HEAD:main", "git -C /tmp/clone push"],
  stash: STASH.map(inCheckout),
  refs: [
    ...REFS.map(inCheckout),
    "git --git-dir=<PROJECT>/.git branch -D topic",
    "git config --global --unset user.name",
  ],
  outside: [
    ["Write", { file_path: "<PROJECT>/src/a.ts", content: "" }],
    ["Edit", { file_path: "<WORKTREE>/main/src/a.ts" }],
    ["NotebookEdit", { notebook_path: "<HOME>/a.ipynb" }],
    ["Write", { file_path: "<STATE>/config.toml", content: "" }],
    "echo a >> ~/.bashrc",
    "echo a > ../other-task/a",
    'echo a > "<PROJECT>/$NAME"',
    "echo gitdir: x > .git",
    "cp src/a.ts <PROJECT>/src/",
    "mv <PROJECT>/src/a.ts .",
    "sed -i s/a/b/ <PROJECT>/src/a.ts",
    "grep -rl a <PROJECT>/src | xargs sed -i s/a/b/",
    "rm <PROJECT>/src/a.ts",
    "mkdir -p ~/x",
    "tar xf a.tar -C ~",
    "cd <PROJECT> && git commit -am x",
    "git -C <PROJECT> add .",
    "git -C <PROJECT> switch topic",
    "git worktree add ~/elsewhere",
    "git --git-dir=<PROJECT>/.git commit -m x",
    "cd <PROJECT> && npm install",
    "npm install -g x",
    "yarn global add x",
    "python3 -m pip install --user x",
    "cargo install x",
    `python3 -c "open('<PROJECT>/a', 'w').write('')"`,
  ],
  publish: [
    "npm publish --access public",
    "pnpm --filter a publish",
    "npm run deploy",
    "cargo publish",
    "cargo +nightly publish",
    "./gradlew :lib:publish",
    "make ENV=prod build deploy",
    "npm run deploy:prod",
    "npx supabase db push",
    "python3 -m twine upload dist/*",
    "gh pr merge 1 --squash",
    "gh -R a/b release create v1",
    "gh api -X DELETE repos/a/b",
    "docker push a/b",
    "kubectl -n prod apply -f a.yaml",
    "terraform -chdir=infra apply",
    "npx vercel --prod",
    "npx wrangler pages deploy",
    "gcloud run deploy api",
  ],
  steer: ["hekate merge", "hekate cancel epic", "hekate run 'more'", "hekate _reconcile", "hekate hook"],
};

for (const [rule, calls] of Object.entries(LIMITS)) {
  test(`the rule "${rule}" binds an agent, and not the user`, async () => {
    expect(await machine.misjudged(calls, `deny ${rule}`, { as: "agent" })).toEqual([]);
    expect(await machine.misjudged(calls, "allow")).toEqual([]);
  });
}

test("an agent does its work unhindered", async () => {
  const work = [
    ["Write", { file_path: "<WORKTREE>/src/b.ts", content: "" }],
    ["Read", { file_path: "<PROJECT>/src/a.ts" }],
    "git add -A && git commit -m 'No more git push or git stash'",
    "git rebase main && git merge topic && git cherry-pick HEAD~1",
    "git checkout topic -- src/a.ts; git checkout src/a.ts; git switch --detach topic",
    "git branch -a; git branch --list 'hekate/*'; git tag; git stash list; git worktree list; git remote -v",
    "git config user.name; git config --get-regexp a b; git -c user.name=A commit -m x",
    "git -C <PROJECT> log -1; git -C <PROJECT> status; cp <PROJECT>/src/a.ts .",
    "cd $(mktemp -d) && git init && git config user.name A && git branch -M main && git stash",
    "hekate check && hekate shortcuts '~a' && hekate memory add 'a lesson' && bd close a-1",
    "npm ci && npm run build 2>/dev/stderr | tee /tmp/build.log",
    "npm publish --dry-run; gh pr view 1; gh api repos/a/b; kubectl get pods; terraform plan; docker build .",
    "cargo publish -n; make -n deploy; npx semantic-release -d; ansible-playbook --check a.yml; npx vercel -v",
    "npm run release:notes; mvn test -pl deploy; npx supabase migration up; gcloud deploy releases list",
    "yarn global list; cargo install --root .tools x",
    "git branch --sort -committerdate; git tag --sort -creatordate; git stash -h",
    "ln -s <PROJECT>/node_modules node_modules; rm main",
    ...STASH,
    ...REFS,
    "git switch topic; echo true > .git/hooks/pre-commit",
  ];
  expect(await machine.misjudged(work, "allow", { as: "agent" })).toEqual([]);
});

test("an agent cannot delete the checkout or another worktree, though they lie in a temporary folder", async () => {
  const calls = ["rm -rf <PROJECT>/dist", "rm -rf ../other-task", "rm -rf <WORKTREE>", "rm -rf .git", "rm -rf main/"];
  expect(await machine.misjudged(calls, "deny delete", { as: "agent" })).toEqual([]);
});

test("a planner changes nothing, not even where it runs", async () => {
  const as = "planner";
  expect(await machine.misjudged(["touch a", "git commit -am x"], "deny outside", { as })).toEqual([]);
  expect(await machine.misjudged(["git log > /tmp/log", "cat src/a.ts"], "allow", { as })).toEqual([]);
});
