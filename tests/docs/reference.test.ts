import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import * as v from "valibot";
import { commandsPage, pagePath } from "../../scripts/commands-page.ts";
import { root } from "../../scripts/compile.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { listPriceOf, PRESETS } from "../../src/config/presets.ts";
import { recipeFileSchema } from "../../src/config/project.ts";
import { configSchema } from "../../src/config/schema.ts";
import { jsonSchemaOf } from "../../src/setup/json-schema.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const pages = [
  ...new Bun.Glob("{README.md,CONTRIBUTING.md}").scanSync(root),
  ...new Bun.Glob("docs/*.md").scanSync(root),
];

test("the commands page is what scripts/commands-page.ts writes", async () => {
  expect(readFileSync(pagePath, "utf8")).toBe(await commandsPage());
});

/** The table under a heading of the config page: each key, and what it gives as its default. */
function documented(heading) {
  const section =
    read("docs/config.md")
      .split(/^#+ /m)
      .find((text) => heading.test(text.split("\n")[0])) ?? "";
  const rows = [...section.matchAll(/^\| (`[^|]*)\|([^|]*)\|/gm)].flatMap(([, keys, defaults]) =>
    keys.match(/\w+/g).map((key, index) => [key, (defaults.split(",")[index] ?? defaults).replaceAll("`", "").trim()]),
  );
  return Object.fromEntries(rows);
}

test("the config page lists exactly the keys that are accepted, with their defaults", () => {
  const tables = Object.entries(jsonSchemaOf("config").properties).map(([name, table]) => [
    new RegExp(`^\`\\[${name}[.\\]]`),
    table.properties ?? table.additionalProperties.properties,
  ]);
  expect(tables.length).toBeGreaterThan(5);
  for (const [heading, keys] of [...tables, [/^\.hekate\.toml/, jsonSchemaOf("repo").properties]]) {
    const said = documented(heading);
    expect(Object.keys(said).sort()).toEqual(Object.keys(keys).sort());
    const defaults = Object.entries(keys)
      .filter(([, key]) => key.default !== undefined && !key.properties)
      .map(([name, key]) => [name, JSON.stringify(key.default)]);
    expect(said).toMatchObject(Object.fromEntries(defaults));
  }
});

test("every command and flag that a page names exists", async () => {
  const named = pages.flatMap((page) => [...read(page).matchAll(/(?:^|`|\$ )hekate ([a-z]+)([^`\n#]*)/gm)]);
  expect(named.length).toBeGreaterThan(100);
  const unknown = [];
  for (const [typed, name, rest] of named) {
    const command = await COMMANDS.get(name)?.();
    const flags = [...rest.replace(/"[^"]*"|'[^']*'/g, "").matchAll(/[ []--([a-z-]+)/g)].map(([, flag]) => flag);
    if (!command || flags.some((flag) => flag !== "help" && !command.args[flag])) unknown.push(typed);
  }
  expect(unknown).toEqual([]);
});

test("the messages that the troubleshooting page quotes are in the code", () => {
  const code = [...new Bun.Glob("src/**/*.ts").scanSync(root)].map(read).join("\n");
  const symptoms = read("docs/troubleshooting.md").match(/^- \*\*.*?\*\*/gm);
  const quoted = symptoms.flatMap((symptom) => [...symptom.matchAll(/"([^"]+)"/g)].map(([, words]) => words));
  expect(quoted.length).toBeGreaterThan(10);
  expect(quoted.filter((words) => !code.includes(words))).toEqual([]);
});

test("the providers page has the presets as they are", () => {
  const rows = read("docs/providers.md").replace(/ +/g, " ");
  for (const [name, { model, band, maxComplexity, slots }] of Object.entries(PRESETS)) {
    const cells = [
      `\`${model}\``,
      band?.join("-") ?? "nothing",
      maxComplexity,
      slots,
      Object.values(listPriceOf(model)).join(" / "),
    ];
    expect(rows.split("\n").find((row) => row.startsWith(`| \`${name}\``))).toContain(cells.join(" | "));
  }
});

test("every TOML example is a valid config or .hekate.toml", () => {
  const examples = pages.flatMap((page) => [...read(page).matchAll(/```toml\n([\s\S]*?)```/g)].map(([, text]) => text));
  expect(examples.length).toBeGreaterThan(5);
  expect(examples.filter((text) => !v.is(configSchema, parse(text)) && !v.is(recipeFileSchema, parse(text)))).toEqual(
    [],
  );
});

test("every link between pages leads somewhere", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
