// Reads the config of test runners, type checkers and linters just well enough to tell when it gets less strict.
import { basename } from "node:path";
import { parseJson } from "../../system/files.ts";
import { without } from "./types.ts";

/** Each tool's name in a command, and its config files. */
const TOOLS: Record<string, RegExp> = {
  jest: /^jest\.config\./,
  vitest: /^vite(?:st)?\.config\./,
  mocha: /^\.mocharc/,
  playwright: /^playwright\.config\./,
  "bun test": /^bunfig\.toml$/,
  nyc: /^\.nycrc/,
  c8: /^\.c8rc/,
  tsc: /^tsconfig.*\.json$/,
  eslint: /^(?:\.eslintrc|eslint\.config\.)/,
  biome: /^biome\.jsonc?$/,
  pytest: /^(?:pytest\.ini|conftest\.py|\.coveragerc)$/,
  mypy: /^\.?mypy\.ini$/,
  ruff: /^\.?ruff\.toml$/,
  flake8: /^\.flake8$/,
  "golangci-lint": /^\.golangci\./,
};

/** Returns a function that extracts a file's settings for the tools in these commands, if it can hold any. */
export function settingsPicker(path: string, commands: string): ((text: string) => string) | undefined {
  const name = basename(path);
  const used = Object.keys(TOOLS).filter((tool) => new RegExp(`\\b${tool}\\b`).test(commands));
  if (used.some((tool) => TOOLS[tool]?.test(name))) {
    // The rest of Vite's config is about the build.
    return (text) =>
      name.startsWith("vite.") ? (/^( *)test:[\s\S]*?(?:^\1\}|(?![\s\S]))/m.exec(text)?.[0] ?? "") : text;
  }
  if (name === "package.json") {
    return (text) =>
      JSON.stringify(used.map((tool) => Object(parseJson(text))[tool === "eslint" ? "eslintConfig" : tool]));
  }
  if (!["pyproject.toml", "setup.cfg", "tox.ini"].includes(name)) return undefined;
  const wanted = used.includes("pytest") ? [...used, "coverage"] : used;
  return (text) =>
    text
      .split(/^(?=\[)/m)
      .filter((section) => wanted.some((tool) => section.split("\n")[0]?.includes(tool)))
      .join("");
}

type Setting = { key: string; value: string };

/** Pairs each value with the nearest key before it, which works for JSON, TOML, YAML, INI and JavaScript. */
function settingsIn(text: string): Setting[] {
  const tokens = text
    .replace(/^\s*(?:#|\/\/|import\b|\[[\w.:-]+\]\s*$).*/gm, "")
    .matchAll(/(?:"([^"\n]*)"|'([^'\n]*)'|(-[^\s,"']+)|([^\s"'=:,;[\]{}()]+))( *[:=])?/g);
  let key = "";
  return [...tokens].flatMap(([, double, single, option, bare, isKey]) => {
    const value = double ?? single ?? option ?? bare ?? "";
    if (isKey) key = value;
    return isKey ? [] : { key, value };
  });
}

const LEAVES_OUT =
  /^(?:extend-)?(?:exclude|ignores?|omit|norecursedirs|collect_ignore\w*|testIgnore|(?:test|coverage)PathIgnorePatterns|ignorePatterns|testNamePattern|grep)$/;
const SELECTS = /^(?:include|testMatch|testRegex|testpaths|testDir|roots?|spec|select|python_files)$/;
const THRESHOLD = /^(?:lines?|branches|functions?|statements|fail_under|coverageThreshold)$/;
const STRICT = /^(?:strict|noImplicit|noUnchecked|noUnused|disallow_|check-coverage|checkJs)/;
const LAX = /^(?:passWithNoTests|noCheck|ignore_errors|dangerouslyIgnoreUnhandledErrors)$/;
const RECORDING = /^(?:trace|video|screenshot)$/;
const NOT_SOURCE = /node_modules|\b(?:dist|build|out|coverage|target|vendor|venv|generated|configDefaults)\b/;

/** The first way in which the new settings are less strict than the old. */
export function relaxationOf(was: string, is: string): string | undefined {
  const old = settingsIn(was);
  const now = settingsIn(is);
  const idOf = ({ key, value }: Setting) => `${key} ${value}`;
  const gained = without(now, old, idOf);
  const lost = without(old, now, idOf);
  const valuesOf = (name: string) => gained.filter(({ key }) => key === name).map(({ value }) => value);

  const added = gained.find(
    ({ key, value }) =>
      (LEAVES_OUT.test(key) && !NOT_SOURCE.test(value)) ||
      (LAX.test(key) && /^true$/i.test(value)) ||
      (STRICT.test(key) && /^false$/i.test(value)) ||
      (key === "addopts" && /(?:^| )(?:--ignore|--deselect|-k|-m)\b/.test(value)) ||
      (value === "off" && !RECORDING.test(key)),
  );
  if (added) return `${added.key} gains \`${added.value}\``;

  const dropped = lost.find(({ key, value }) => {
    if (THRESHOLD.test(key)) return Number(value) > 0 && !valuesOf(key).some((next) => Number(next) >= Number(value));
    if (SELECTS.test(key))
      return now.some((each) => each.key === key) && !valuesOf(key).some((next) => covers(next, value));
    return (STRICT.test(key) && /^true$/i.test(value)) || (value === "error" && valuesOf(key).includes("warn"));
  });
  return dropped && `${dropped.key} loses \`${dropped.value}\``;
}

const covers = (wider: string, pattern: string) => pattern.startsWith(wider) || new Bun.Glob(wider).match(pattern);
