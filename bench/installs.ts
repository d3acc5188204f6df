// Thirty tasks in an npm project with real dependencies, six agents at a time. It needs the npm registry.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../src/system/files.ts";
import { bash, inTurn } from "../tests/support/model.ts";
import { writeFiles } from "../tests/support/sandbox.ts";
import { createWorld } from "../tests/support/world.ts";
import { reportValue } from "./support/measure.ts";

const DEPENDENCIES = { express: "4", lodash: "4" };
const TEST = `node -e "require('express'); require('lodash')"`;

await using world = await createWorld({
  providers: { claude: { slots: 6 } },
  files: {
    "package.json": JSON.stringify(
      { name: "app", version: "1.0.0", scripts: { test: TEST }, dependencies: DEPENDENCIES },
      null,
      2,
    ),
    ".gitignore": "node_modules\n",
  },
  config: { review: { enabled: false } },
});

// The packages are fetched once, outside the sandbox, into a cache from which its npm then installs offline.
const cache = join(world.dir, "npm-cache");
// Offline, npm finds a package only by the address in the lock file.
const flags = ["--silent", "--omit-lockfile-registry-resolved=false", `--cache=${cache}`];
const fetchInto = (...args: string[]) => Bun.$`npm install ${flags} ${args}`.cwd(world.repo);
await fetchInto();
await world.commit({});
await fetchInto("dayjs@1");
const changed = ["package.json", "package-lock.json"].map((name) => [
  name,
  readFileSync(join(world.repo, name), "utf8"),
]);
writeFiles(world.dir, Object.fromEntries(changed));
await world.git("checkout", "--", ".");
const registry = (await Bun.$`npm config get registry`.text()).trim();
writeFiles(world.home, { ".npmrc": `cache=${cache}\nregistry=${registry}\noffline=true\naudit=false\n` });
writeFiles(world.bin, { npm: `#!/bin/sh\n[ "$1" = ci ] && echo >> "$HOME/installs"\nexec ${Bun.which("npm")} "$@"\n` });

const works = (command: string) => inTurn(() => Bun.sleep(3000).then(() => bash(command)));
const tasks = Array.from({ length: 30 }, (_, n) => {
  if (n === 10) return works(`cp ${world.dir}/package*.json .`);
  return works(n === 25 ? "npm version patch --no-git-tag-version" : `touch t${n}.txt`);
});

let peak = 0;
const watch = setInterval(() => {
  const folders = namesIn(join(world.state, "worktrees")).flatMap((epic) =>
    namesIn(join(world.state, "worktrees", epic)),
  );
  peak = Math.max(peak, folders.filter((name) => !name.includes(".json")).length);
}, 100);
const epic = await world.run(Object.fromEntries(tasks.map((does, n) => [`t${n}`, { does }])));
clearInterval(watch);
if (epic.status !== "complete") throw new Error(epic.reason);

reportValue("full installs", [readFileSync(join(world.home, "installs")).length], "", { atMost: 4 });
reportValue("worktrees at the peak", [peak], "", { atMost: 8 });
