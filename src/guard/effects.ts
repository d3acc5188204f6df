import type { Rule } from "../config/guard.ts";

/** What a tool call would do. Paths are absolute or unknown, and may hold symbols. */
export type Effect =
  | { kind: "run" }
  /** Shows, copies or sends the content. */
  | { kind: "read"; path: string }
  /** Shows the lines that fit the query, of the files that a glob matches. */
  | { kind: "search"; path: string; query: Query }
  /** Changes the content. */
  | { kind: "write"; path: string }
  /** Makes, removes or changes an entry, with no secret content involved. */
  | { kind: "touch"; path: string }
  /** Deletes a whole tree. */
  | { kind: "delete"; path: string }
  /** Puts HEAD on `name`, if that is a branch of the repository at `path`. */
  | { kind: "attach"; path: string; name: string }
  /** Falls under a rule by its nature. With a `path`, that is the repository in which it does so. */
  | { kind: "breach"; rule: Rule; what: string; remedy?: string; path?: string | undefined };

/** What grep, or one of its kin, looks for. */
export type Query = {
  patterns: string[];
  syntax: "fixed" | "basic" | "extended" | "perl";
  anyCase: boolean;
  wholeWords: boolean;
  inverted: boolean;
  /** Globs for the names of files that it passes over. */
  excluded: string[];
};

/** An effect, and the simple command that has it. A file tool has none. */
export type Act = Effect & { argv: string[] };

/** Thrown when a command is beyond reading in the time that a hook has. */
export class Unreadable extends Error {}
