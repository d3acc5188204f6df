// Checks Claude Code's settings for Hekate's hooks, and for anything that would override a provider.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { getNodeValue } from "jsonc-parser/lib/esm/main.js";
import * as v from "valibot";
import { HOOK_EVENTS } from "../../claude/hook-entries.ts";
import { MINUTE } from "../../system/clock.ts";
import { choosesProvider, withoutKeys } from "../../system/credentials.ts";
import type { Environment } from "../../system/environment.ts";
import { messageOf } from "../../system/errors.ts";
import { run } from "../../system/run.ts";
import { SELF } from "../../system/self.ts";
import { listSome, oneLine } from "../../system/text.ts";
import { isModelHook, type OwnHook, ownHooks } from "../own-entries.ts";
import type { Scratch } from "../scratch.ts";
import { peekSettings, settingsTree } from "../settings-file.ts";
import { broken, type Finding, note, ok } from "./finding.ts";

/** `managed` are an administrator's files, the only ones that override what Hekate passes to an agent. */
export type SettingsFiles = { own: string[]; managed: string[] };

const optional = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
const valuesSchema = v.object({
  disableAllHooks: optional(v.boolean()),
  allowManagedHooksOnly: optional(v.boolean()),
  apiKeyHelper: optional(v.string()),
  env: optional(v.record(v.string(), v.unknown())),
});

/** In order of precedence, lowest first. */
function read({ own, managed }: SettingsFiles) {
  return [...new Set([...own, ...managed])].map(peekSettings).map((file) => ({
    ...file,
    ...v.parse(valuesSchema, getNodeValue(settingsTree(file.text))),
    isManaged: managed.includes(file.path),
  }));
}

const TOO_FREQUENT = ["PreToolUse", "PostToolUse", "UserPromptSubmit"];
const SHORTEST_TIMEOUT = 10;
const REINSTALL = "run hekate init";

export async function checkHooks(places: SettingsFiles, scratch: Scratch): Promise<Finding[]> {
  const files = read(places);
  const all = files.flatMap(({ path, text }) => ownHooks(text).map((hook) => ({ ...hook, path })));
  const hooks = all.filter((hook) => !isModelHook(hook));
  const missing = HOOK_EVENTS.filter((event) => !hooks.some((hook) => hook.event === event && !hook.narrowed));
  const programs = [...new Map(hooks.map((hook) => [hook.command, hook])).values()];
  const tooShort = hooks.find(({ event, timeout = Infinity }) => event === "PreToolUse" && timeout < SHORTEST_TIMEOUT);
  const switched = files.findLast(({ disableAllHooks }) => disableAllHooks !== undefined);
  const managed = files.filter(({ isManaged }) => isManaged);
  const blocking =
    managed.every(({ text }) => ownHooks(text).length === 0) && managed.find((file) => file.allowManagedHooksOnly);
  const silent = await Promise.all(programs.map((hook) => whySilent(hook, scratch)));

  const faults: Finding[] = [];
  const report = (detail: string, remedy = REINSTALL) => faults.push(broken("hooks", detail, remedy));
  for (const { fault } of files) if (fault) report(fault, "correct that file");
  if (hooks.length === 0) report("they are not installed");
  else if (missing.length > 0) report(`there is none for ${listSome(missing)}`);
  if (switched?.disableAllHooks) report(`${switched.path} sets disableAllHooks`, "remove that setting");
  if (blocking) report(`${blocking.path} sets allowManagedHooksOnly`, "ask its owner to allow Hekate's hooks");
  if (programs.length > 1) report(`each event runs both ${programs.map(({ command }) => command).join(" and ")}`);
  if (tooShort) report(`${tooShort.path} gives the guard only ${tooShort.timeout}s, and then the tool runs`);
  for (const why of silent) if (why) report(why);
  for (const { path, event } of all.filter((hook) => isModelHook(hook) && TOO_FREQUENT.includes(hook.event))) {
    const detail = `${path}: a model-judged hook on ${event} is refused, as it adds seconds and tokens to each step`;
    report(detail, `${REINSTALL}, which removes it`);
  }
  if (faults.length > 0) return faults;

  const holders = [...new Set(hooks.map(({ path }) => path))].join(" and ");
  const other = programs.find(({ command, args }) => args && command !== SELF);
  return [
    ok("hooks", `all ${HOOK_EVENTS.length} are in ${holders}, and answer`),
    ...(other ? [note("hooks", `they run ${other.command}, and this is ${SELF}`, `${REINSTALL} to use this one`)] : []),
  ];
}

/** Runs the entry as Claude Code would, on a call that the guard's defaults refuse. The call is only data. */
async function whySilent({ command, args }: OwnHook, { folder }: Scratch): Promise<string | undefined> {
  if (args && command.includes("/") && !existsSync(command)) return `they run ${command}, which no longer exists`;
  const call = {
    hook_event_name: "PreToolUse",
    cwd: folder,
    tool_name: "Read",
    tool_input: { file_path: "~/.ssh/id_rsa" },
  };
  try {
    const { code, stderr } = await run(args ? [command, ...args] : ["sh", "-c", command], {
      env: { ...withoutKeys(), HEKATE_HOME: join(folder, "home"), OBSERVABILITY_SERVER_URL: undefined },
      stdin: JSON.stringify(call),
      timeoutMs: MINUTE,
    });
    if (code === 2 && stderr) return undefined;
    return `${command} does not answer as Hekate does: ${oneLine(stderr) || `exit ${code}`}`;
  } catch (error) {
    return messageOf(error);
  }
}

export function checkOverrides(places: SettingsFiles, environment: Environment): Finding[] {
  const redirects = (env: Record<string, unknown> = {}) =>
    Object.keys(env).filter((name) => choosesProvider(name) && name !== "CLAUDE_CODE_OAUTH_TOKEN" && env[name]);
  const sources = [...read(places), { path: "the environment", env: environment, apiKeyHelper: "", isManaged: false }];
  const findings = sources.flatMap(({ path, env, apiKeyHelper, isManaged }) => {
    const names = [...redirects(env), ...(apiKeyHelper ? ["apiKeyHelper"] : [])].join(", ");
    if (!names) return [];
    const cause = `${path} sets ${names}`;
    // Whether that rules a provider out is said with the provider.
    return note(
      "overrides",
      `${cause}: your own sessions follow that, and ${isManaged ? "so do agents" : "agents keep their provider"}`,
    );
  });
  return findings.length > 0 ? findings : [ok("overrides", "no setting overrides a provider")];
}
