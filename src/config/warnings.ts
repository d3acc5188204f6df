// Settings that load, and so must go on loading, but cannot do what their writer meant.
import { didYouMean } from "../system/suggest.ts";
import type { Config } from "./config.ts";
import { withHome } from "./paths.ts";
import { PRESETS } from "./presets.ts";

type Oversight = { detail: string; remedy: string };

export function configWarnings(config: Config): Oversight[] {
  const relative = Object.keys(config.repos).filter((path) => !withHome(path).startsWith("/"));
  return [
    ...relative.map((path) => ({
      detail: `[repos."${path}"] is a relative path, so it may not keep any provider from the folder that you mean`,
      remedy: 'start it with "/" or "~/"',
    })),
    ...unknownProvider(config, "planner"),
    ...unknownProvider(config, "hooks"),
  ];
}

function unknownProvider(config: Config, owner: "planner" | "hooks"): Oversight[] {
  const { provider } = config[owner];
  const known = [...new Set([...config.providers.map(({ name }) => name), ...Object.keys(PRESETS)])];
  if (provider === undefined || known.includes(provider)) return [];
  const remedy = didYouMean(provider, known) ?? `use one of ${known.join(", ")}`;
  return [{ detail: `${owner}.provider is ${provider}, but there is no such provider`, remedy }];
}
