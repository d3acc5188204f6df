import { existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../claude/connection.ts";
import { findClaude } from "../claude/executable.ts";
import { latestSession, type Session } from "../claude/transcript.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { type Repository, repositoryAround } from "../git/repository.ts";
import { readKey } from "../providers/keys.ts";
import { spendOf } from "../providers/usage.ts";
import { obstacleTo, successors } from "../sessions/failover.ts";
import { recordEvent } from "../store/events.ts";
import { environment } from "../system/environment.ts";
import { badInput, HekateError } from "../system/errors.ts";
import { writeAtomically } from "../system/files.ts";
import { randomHex } from "../system/ids.ts";
import { runInteractive } from "../system/run.ts";
import { didYouMean } from "../system/suggest.ts";
import { action, type Context, optionalText } from "./action.ts";

/** Opens the user's latest Claude Code session at this terminal, on another provider. */
export const continueSession = action({
  input: { prompt: optionalText, provider: optionalText, session: optionalText },
  agents: { message: "an agent has no session to continue", hint: "Hekate moves its task by itself" },
  async run(context: Context, input) {
    const { db } = context;
    const here = await placeOf(context.cwd);
    // A planner also runs in the checkout, but every run of Hekate's has been billed.
    const wanted = (id: string) => id.startsWith(input.session ?? "") && spendOf(db, "sessionId", id).prompts === 0;
    const session = await latestSession(here.repo, wanted);
    if (!session) {
      const which = input.session === undefined ? "session" : `session ${input.session}`;
      throw badInput(
        `Claude Code has no ${which} of yours in ${here.repo}`,
        "run this in the folder where you held it",
      );
    }
    const cwd = existsSync(session.cwd) ? session.cwd : here.repo;
    const provider = choose(context, input.provider?.toLowerCase(), [here, await placeOf(cwd)]);
    context.progress?.log(`Continuing session ${session.id} on ${provider.name} (${provider.model}).`);
    recordEvent(db, "session_continued", { session: session.id, provider: provider.name });
    return { exitCode: await resume(context.config, provider, { ...session, cwd }, input.prompt) };
  },
});

async function placeOf(folder: string): Promise<Repository> {
  return (await repositoryAround(folder)) ?? { repo: realpathSync(folder), gitDir: realpathSync(folder) };
}

function choose({ db, config }: Context, name: string | undefined, places: Repository[]): Provider {
  const names = config.providers.map((provider) => provider.name);
  if (name !== undefined && !names.includes(name))
    throw badInput(`there is no provider ${name}`, didYouMean(name, names) ?? `choose one of ${names.join(", ")}`);
  const candidates = name ? config.providers.filter((provider) => provider.name === name) : successors(config);
  const obstacles = candidates.map((provider) => obstacleTo(db, config, provider, places));
  const chosen = candidates.find((_, index) => !obstacles[index]);
  if (chosen) return chosen;
  throw new HekateError(
    `no provider can take the session: ${obstacles.join("; ") || "there is only your Claude login"}`,
    { hint: "see hekate providers; hekate init adds another" },
  );
}

/** Only the connection changes: the user's settings, hooks, tools and permissions apply as they always do. */
async function resume(config: Config, provider: Provider, { id, cwd }: Session, prompt: string | undefined) {
  const executable = findClaude(config.agents.claude);
  const folder = paths.cache(`continue-${randomHex(12)}`);
  const settings = join(folder, "settings.json");
  try {
    using connection = connect(provider, await readKey(provider), folder, environment().variables);
    writeAtomically(settings, JSON.stringify(connection.settings));
    const argv = [executable, "--resume", id, "--model", provider.model, "--settings", settings];
    return await runInteractive([...argv, ...(prompt ? ["--", prompt] : [])], { cwd, env: connection.env });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
