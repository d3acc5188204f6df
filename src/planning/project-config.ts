import { type Recipe, readRecipeFile } from "../config/project.ts";
import { detectToolchains, READ_FILES } from "../config/toolchains.ts";
import { fileAt, filesAt } from "../git/repository.ts";

/**
 * How to set up and check this repository: `--check`, then its `.hekate.toml`, then the usual commands of its
 * toolchains. An empty command means none. `remarks` say what was assumed.
 */
export async function resolveRecipe(
  repo: string,
  base: string,
  checkFlag?: string,
): Promise<{ recipe: Recipe; remarks: string[] }> {
  const file = readRecipeFile(repo);
  const names = await filesAt(repo, base, { recursive: false });
  const wanted = READ_FILES.filter((name) => names.includes(name));
  const texts = Object.fromEntries(
    await Promise.all(wanted.map(async (name) => [name, await fileAt(repo, base, name)])),
  );
  const toolchains = detectToolchains({ names, texts });
  const usual = (step: "setup" | "check") => toolchains.flatMap((toolchain) => toolchain[step] ?? []).join(" && ");

  const byPath = checkFlag === undefined ? file.checks : [];
  const given = checkFlag ?? file.check ?? (byPath.length > 0 ? "" : undefined);
  const setup = (file.setup ?? usual("setup")).trim();
  const check = (given ?? usual("check")).trim();
  const checks = [...(check ? [{ run: check, paths: [], timeout: undefined }] : []), ...byPath];
  const locks = toolchains.flatMap(({ lock }) => (lock ? [{ paths: [lock.path], run: lock.run }] : []));

  const assumed = [
    file.setup === undefined && setup && `\`${setup}\` as the set-up`,
    given === undefined && check && `\`${check}\` as the check`,
  ].filter(Boolean);
  const remarks = assumed.length > 0 ? [`Using ${assumed.join(" and ")}; .hekate.toml can say otherwise.`] : [];
  if (checks.length === 0)
    remarks.push(
      'No check was found, so the work is unchecked. Give one with --check, or check = "…" in .hekate.toml.',
    );
  const { final_check: finalCheck, fix, teardown, timeout, exclusive, copy, env } = file;
  const recipe: Recipe = {
    setup: setup || undefined,
    // A user's own command may also do something for its slot, such as making a database.
    shareSetup: file.share_setup
      ? "always"
      : file.share_setup === undefined && file.setup === undefined
        ? "installs"
        : undefined,
    finalCheck,
    fix,
    teardown,
    timeout,
    exclusive,
    copy,
    env,
    checks: checks.map((each) => ({ ...each, timeout: each.timeout ?? timeout })),
    generated: [...file.generated, ...locks],
  };
  return { recipe, remarks };
}
