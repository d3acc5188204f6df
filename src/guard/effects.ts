import type { Rule } from "../config/guard.ts";

/** What a tool call would do. Paths are absolute or unknown, and may hold the placeholders of symbols.ts. */
export type Effect =
  | { kind: "run" }
  /** Shows, copies or sends the content. */
  | { kind: "read"; path: string }
  /** Shows the lines that match the query, in the files that a glob matches. */
  | { kind: "search"; path: string; query: Query }
  /** Changes the content. */
  | { kind: "write"; path: string }
  /** Makes, removes or changes an entry, with no secret content involved. */
  | { kind: "touch"; path: string }
  /** Deletes a whole tree. */
  | { kind: "delete"; path: string }
  /** Breaks a rule whatever files it touches. `path`, if set, is the repository that it acts on. */
  | {
      kind: "forbidden";
      rule: Rule;
      what: string;
      remedy?: string;
      path?: string | undefined;
      /** A word that is harmless if it names a branch of that repository. */
      unlessBranch?: string | undefined;
    };

/** What grep, or a similar program, searches for. */
export type Query = {
  patterns: string[];
  syntax: "fixed" | "basic" | "extended" | "perl";
  anyCase: boolean;
  wholeWords: boolean;
  inverted: boolean;
  /** Globs for the names of files that it skips. */
  excluded: string[];
};

/** An effect, with the simple command that causes it. For a file tool, `argv` is empty. */
export type CallEffect = Effect & { argv: string[] };

/** Thrown when a command is too complex to analyse within the hook's time limit. */
export class Unreadable extends Error {}
