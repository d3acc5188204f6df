// Settings that cannot do what the user meant. They are warnings, because earlier releases accepted them.

import { didYouMean } from "../system/suggest.ts";
import type { Config } from "./config.ts";
import { withHome } from "./paths.ts";
import { PRESETS } from "./presets.ts";
import { missingAccess, remoteAccess } from "./remote-access.ts";

type ConfigWarning = { detail: string; remedy: string };

export function configWarnings(config: Config): ConfigWarning[] {
  const relative = Object.keys(config.repos).filter((path) => !withHome(path).startsWith("/"));
  return [
    ...relative.map((path) => ({
      detail: `[repos."${path}"] is a relative path, so it may not keep any provider from the folder that you mean`,
      remedy: 'start it with "/" or "~/"',
    })),
    ...unusableRemote(config),
    ...unknownProvider(config, "planner"),
    ...unknownProvider(config, "hooks"),
  ];
}

function unusableRemote(config: Config): ConfigWarning[] {
  if (config.remote.checks === "off" || remoteAccess(config)) return [];
  const { message, hint = "" } = missingAccess(config);
  return [{ detail: `[remote] checks has no effect: ${message}`, remedy: hint }];
}

function unknownProvider(config: Config, owner: "planner" | "hooks"): ConfigWarning[] {
  const { provider } = config[owner];
  const known = [...new Set([...config.providers.map(({ name }) => name), ...Object.keys(PRESETS)])];
  if (provider === undefined || known.includes(provider)) return [];
  const remedy = didYouMean(provider, known) ?? `use one of ${known.join(", ")}`;
  return [{ detail: `${owner}.provider is ${provider}, but there is no such provider`, remedy }];
}
