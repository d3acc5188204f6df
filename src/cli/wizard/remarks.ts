// The sentences in which `init` tells what it has found.
import type { Config } from "../../config/config.ts";
import { plannerEndpoint } from "../../planning/endpoint.ts";
import { mayServe } from "../../providers/repo-access.ts";
import { hostOf } from "../../setup/providers.ts";
import type { Survey } from "../../setup/survey.ts";
import { explain, HekateError } from "../../system/errors.ts";

export type Remark = { kind: "found" | "info" | "warning"; text: string };
export const remark = (kind: Remark["kind"], text: string): Remark => ({ kind, text });

export function describeSurvey({ claude, git, beads, repository, project }: Survey): Remark[] {
  const remarks = [
    claude instanceof HekateError
      ? remark("warning", explain(claude))
      : remark("found", `Claude Code ${claude.version}, ${claude.loggedIn ? "logged in" : "not logged in"}`),
    git instanceof HekateError ? remark("warning", explain(git)) : remark("found", git),
    beads.version ? remark("found", `Beads: ${beads.version}`) : remark("info", "No Beads, which is optional"),
  ];
  if (project instanceof HekateError) return [...remarks, remark("warning", explain(project))];
  if (!project) return [...remarks, remark("info", repository ? "No commit here yet" : "No git repository here")];
  const { setup, checks } = project.recipe;
  return [
    ...remarks,
    ...(setup ? [remark("found", `Set-up: ${setup}`)] : []),
    ...checks.map(({ run }) => remark("found", `Check: ${run}`)),
    ...(checks.length === 0 ? [remark("info", "No check command, so work here would land unchecked")] : []),
  ];
}

export function whoSeesTheCode(config: Config, { repository }: Survey): string {
  const planner = plannerEndpoint(config);
  const all = [...config.providers, ...(planner ? [{ ...planner, name: "the planner" }] : [])];
  const barred = config.providers.filter(({ name }) => repository && !mayServe(config, name, repository));
  return [
    `These providers will see your code: ${all.map((provider) => `${provider.name} (${hostOf(provider)})`).join(", ") || "none"}.`,
    ...(config.providersListed
      ? []
      : ["So will any preset whose key you set later, until the config lists providers."]),
    ...(barred.length > 0 ? [`[repos] keeps this repository from ${barred.map(({ name }) => name).join(", ")}.`] : []),
  ].join("\n");
}
