/** One folder of a repository, as a toolchain reads it. Paths are relative to the folder. */
export type Folder = {
  /** From the top of the repository, with a final slash; "" for the top. */
  path: string;
  /** The first file that matches this glob, if any. */
  find(glob: string): string | undefined;
  findAll(glob: string): string[];
  /** Empty for a file that is missing, or that no toolchain lists in `reads`. */
  text(name: string): string;
  /** The simple commands that the repository's CI runs here. */
  ci: string[];
  /** Whether these words stand anywhere in the CI files, or in the settings of pre-commit. */
  ciMentions(words: string): boolean;
  /** The nearest folder above in which the same toolchain has a project. */
  parent?: Folder | undefined;
};

/** One command of a check. A `test` step runs the project's code; a `lint` step only reads or compiles it. */
export type Step = { run: string; kind: "test" | "lint" };

/** `basic` is what Hekate falls back on where a fuller guess is red on the base. It is never dropped itself. */
export type Commands = {
  setup?: string | undefined;
  steps: Step[];
  basic?: { setup?: string | undefined; test?: string | undefined };
  /** A lock file, and the command that brings it in line with the manifest. */
  lock?: { path: string; run: string } | undefined;
};

export type Toolchain = {
  name: string;
  /** A folder with one of these files is a project. */
  markers: string;
  /** The names of the files whose text it needs. */
  reads?: string[];
  /** Words by which a task runner's file shows that it drives this toolchain. */
  tools: RegExp;
  /** Which of CI's commands are its linters. */
  linters?: RegExp;
  /** Whether the parent project's own commands take this folder in. */
  isCoveredByParent?(folder: Folder, parent: Folder): boolean;
  commands(folder: Folder): Commands;
};

type Maybe = string | false | undefined;

const stepsOf = (kind: Step["kind"], runs: Maybe[]): Step[] => runs.flatMap((run) => (run ? { run, kind } : []));
export const tests = (...runs: Maybe[]) => stepsOf("test", runs);
export const lints = (...runs: Maybe[]) => stepsOf("lint", runs);
