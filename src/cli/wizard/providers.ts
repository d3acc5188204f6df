import * as v from "valibot";
import { PRESETS } from "../../config/presets.ts";
import { providerSchema } from "../../config/provider-table.ts";
import { type Provider, resolveProvider } from "../../config/providers.ts";
import { missingKey } from "../../providers/keys.ts";
import { providerInSettings } from "../../setup/adopt.ts";
import { configOf, listProvider } from "../../setup/draft.ts";
import { type Candidate, type KeyVerdict, testKeys } from "../../setup/key-test.ts";
import { HOW_TO_LIST, hasLogin, hostOf, loginRemedy, unlistedPresets, usablePresets } from "../../setup/providers.ts";
import { environment } from "../../system/environment.ts";
import { HekateError } from "../../system/errors.ts";
import { rememberSecret } from "../../system/redact.ts";
import { Cancelled, type Wizard } from "./dialogue.ts";

/** Tests the keys that are there, and asks for those that are missing or refused. */
export async function chooseProviders(wizard: Wizard): Promise<void> {
  const { dialogue, draft, found } = wizard;
  const { providers, providersListed } = configOf(draft);
  const atHand = usablePresets(found);
  const adopted = providersListed ? undefined : await adoptOwn(wizard);
  const chosen = providersListed
    ? providers
    : atHand.filter((provider) => provider.name !== adopted && !needsConsent(provider));

  const keyed = chosen.filter((provider) => provider.auth !== "login" && !missingKey(provider));
  for (const provider of keyed.filter(({ auth }) => auth === "key")) {
    dialogue.tell({ kind: "found", text: `A key for ${provider.name}, from ${sourceOf(provider)}` });
  }
  const verdicts = await test(wizard, keyed);
  for (const provider of chosen) {
    const lacksLogin = provider.auth === "login" && !hasLogin(found, provider.name);
    const lacking = lacksLogin ? `${provider.name} has no login: ${loginRemedy(provider)}` : missingKey(provider);
    if (lacking) dialogue.tell({ kind: "warning", text: lacking });
    const needsKey = missingKey(provider) || verdicts[keyed.indexOf(provider)]?.kind === "refused";
    if (needsKey) await askForKey(wizard, provider);
    else if (!providersListed) listProvider(draft, provider);
  }

  const others = Object.keys(PRESETS)
    .filter((name) => PRESETS[name]?.keyEnv || hasLogin(found, name))
    .filter((name) => name !== adopted && !chosen.some((provider) => provider.name === name))
    .map((name) => atHand.find((provider) => provider.name === name) ?? resolveProvider(name, { auth: "key" }));
  const options = others.map((provider) => ({ value: provider.name, label: `${provider.name} (${hostOf(provider)})` }));
  const added =
    options.length > 0 ? await dialogue.pickSome("Add a provider? Each one will see your code.", options) : [];
  for (const provider of others.filter(({ name }) => added.includes(name))) {
    const isReady = atHand.includes(provider) && (provider.auth === "login" || (await accepted(wizard, provider)));
    if (isReady) listProvider(draft, provider);
    else await askForKey(wizard, provider);
  }
  // An interactive run has just offered these.
  for (const unlisted of dialogue.interactive ? [] : unlistedPresets(configOf(draft), found)) {
    dialogue.tell({ kind: "info", text: `${unlisted}; ${HOW_TO_LIST}` });
  }
}

/** A key in the environment was set to be used. Another program's login was not, so no code goes there unasked. */
const needsConsent = ({ name, auth }: Provider) => auth === "login" && name !== "claude";

/** Lists the provider that the user's Claude Code already points at, and returns its name. */
async function adoptOwn(wizard: Wizard): Promise<string | undefined> {
  const { dialogue, draft, found } = wizard;
  const own = providerInSettings(found.repository?.repo ?? process.cwd());
  if (!own) return undefined;
  const { name, table, key, source } = own;
  if (key) rememberSecret(key);
  const provider = resolveProvider(name, v.parse(providerSchema, table));
  dialogue.tell({ kind: "found", text: `${name} at ${hostOf(provider)}, from ${source}` });
  if (!(await dialogue.confirm("Should agents use it too?", true))) return undefined;
  await test(wizard, [{ ...provider, key }]);
  draft.settings.push({ path: ["providers", name], value: {} });
  for (const [field, value] of Object.entries(table)) draft.settings.push({ path: ["providers", name, field], value });
  if (key) draft.keys.set(name, key);
  return name;
}

function sourceOf({ keyCommand, keyEnv }: Provider): string {
  return keyCommand ? "its key_command" : keyEnv && environment().variables[keyEnv]?.trim() ? keyEnv : "its key file";
}

async function test(wizard: Wizard, candidates: Candidate[]): Promise<KeyVerdict[]> {
  const { dialogue, draft, found, scratch, dryRun } = wizard;
  // A dry run must cost nothing.
  if (dryRun || found.claude instanceof HekateError || candidates.length === 0) return [];
  const names = candidates.map(({ name }) => name);
  dialogue.tell({ kind: "info", text: `Testing ${names.join(", ")} with one tiny request…` });
  const verdicts = await testKeys(scratch, configOf(draft), candidates);
  if (scratch.interrupted) throw new Cancelled();
  for (const [index, { kind, detail }] of verdicts.entries()) {
    if (kind === "works") dialogue.tell({ kind: "found", text: `${names[index]} works: ${detail}` });
    else dialogue.tell({ kind: "warning", text: detail });
  }
  return verdicts;
}

/** The key of a provider that is down or out of credit may still be valid. */
async function accepted(wizard: Wizard, candidate: Candidate): Promise<boolean> {
  return (await test(wizard, [candidate]))[0]?.kind !== "refused";
}

/** Asks until a key is accepted or the user gives up, and lists the provider in the first case. */
async function askForKey(wizard: Wizard, provider: Provider): Promise<void> {
  const { dialogue, draft } = wizard;
  const { name } = provider;
  // A command or a variable is read before the key file, so a pasted key would never be used.
  const canPaste = sourceOf(provider) === "its key file";
  const paste = { value: "paste", label: "I will paste it", hint: "it goes in a file that only you can read" };
  for (;;) {
    const how = await dialogue.pickOne(`Where is the key for ${name}?`, [
      ...(canPaste ? [paste] : []),
      { value: "command", label: "A command prints it", hint: "such as your password manager's" },
      { value: "skip", label: canPaste ? "Not now" : `Not now: I will correct ${sourceOf(provider)}` },
    ]);
    if (how !== "paste" && how !== "command") return void wizard.keyless.add(name);
    const isPasted = how === "paste";
    const given = await dialogue.text(isPasted ? `The key for ${name}` : "The command", { hidden: isPasted });
    if (given === "") continue;

    const candidate: Candidate = isPasted ? { ...provider, key: given } : { ...provider, keyCommand: given };
    if (candidate.key) rememberSecret(candidate.key);
    if (!(await accepted(wizard, candidate))) continue;
    if (candidate.key) draft.keys.set(name, candidate.key);
    return listProvider(draft, candidate);
  }
}
