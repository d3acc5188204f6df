// What the guard adds to a tool call, and how long the worst commands take. Commands are data, and are never run.

import { compile } from "../scripts/compile.ts";
import { createSandbox } from "../tests/support/sandbox.ts";
import { compileEmpty } from "./support/empty.ts";
import { interleave, reportRatio, reportValue, timed } from "./support/measure.ts";

const MEGABYTE = 1024 * 1024;
const megabyteOf = (text: string) => text.repeat(Math.ceil(MEGABYTE / text.length));

const EVERYDAY = {
  "a Read": ["Read", { file_path: "README.md" }],
  "git status": ["Bash", { command: "git status" }],
  "a compound command": ["Bash", { command: 'cd src && rm -rf "$PWD/dist" && npm test 2>&1 | tail -20' }],
  "a 5 kB here-document": ["Bash", { command: `cat > a.ts <<'E'\n${"export const a = () => {};\n".repeat(190)}E` }],
} as const;

/** Each ends in a deletion, so each must be denied. */
const WORST = {
  "a megabyte here-document": `cat <<E\n${megabyteOf("text $HOME\n")}E\n`,
  "a megabyte of commands": megabyteOf("echo a; "),
  "a megabyte of different paths": Array.from({ length: 60_000 }, (_, n) => `rm -rf dist/${n}; `).join(""),
  "a megabyte in one path": `cat ${megabyteOf("a/../*/")}; `,
  "100,000 nested subshells": `${"( ".repeat(100_000)}ls${" )".repeat(100_000)}; `,
  "a megabyte of unclosed substitutions": megabyteOf('"$('),
};

await using box = await createSandbox();
compile();
const empty = compileEmpty(box.dir);

async function hook(tool_name: string, tool_input: object, expected: number): Promise<void> {
  const { code } = await box.hook("PreToolUse", { tool_name, tool_input });
  if (code !== expected) throw new Error(`the hook exited ${code}, not ${expected}`);
}

for (const [name, [tool, input]] of Object.entries(EVERYDAY)) {
  const samples = await interleave(
    { hook: () => timed(() => hook(tool, input, 0)), empty: () => timed(() => box.exec([empty], { stdin: "{}" })) },
    { rounds: 60, warmUp: 5 },
  );
  reportRatio(`the hook on ${name} with no state, beside an empty binary`, samples.hook, samples.empty, {
    atMost: 2.5,
  });
}

for (const [name, start] of Object.entries(WORST)) {
  const denial = () => timed(() => hook("Bash", { command: `${start}rm -rf ~` }, 2));
  reportValue(`a verdict on ${name}`, (await interleave({ denial }, { rounds: 3 })).denial, " ms", { atMost: 5000 });
}
