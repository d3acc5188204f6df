// On which machine a new epic runs.

import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { requireRemoteAccess } from "../config/remote-access.ts";
import type { Repository } from "../git/repository.ts";
import { mayLeave } from "../providers/repo-access.ts";
import { badInput } from "../system/errors.ts";

/** `runsOn` is null for this machine. `asked` is the user's word for this one epic, which goes before the config. */
export function chooseDestination(config: Config, repository: Repository, asked: string | undefined) {
  const wanted = asked ?? config.remote.epics;
  if (wanted === "here") return { runsOn: null, remarks: [] };
  if (mayLeave(config, repository)) {
    requireRemoteAccess(config);
    const who = wanted === "any" ? "a remote worker" : wanted;
    return { runsOn: wanted, remarks: [`It is for ${who}. Keep this machine on until that has taken it.`] };
  }
  const kept = `[repos] keeps ${repository.repo} on this machine`;
  if (asked)
    throw badInput(`${kept}; nothing was changed`, `leave out --on, or remove remote = false from ${paths.config()}`);
  return { runsOn: null, remarks: [`${kept}, so the epic runs here.`] };
}
